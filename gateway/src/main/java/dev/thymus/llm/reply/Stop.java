package dev.thymus.llm.reply;

/** Why a model stopped writing. */
public enum Stop {
  DONE,
  LENGTH,
  REFUSED
}
