package dev.thymus.lab.bench;

import java.util.List;
import java.util.SplittableRandom;

/** Everyday office prose. Each seed gives another text, so that no cache can flatter a scanner. */
final class Prose {
  private static final List<List<String>> PARTS =
      List.of(
          choices(
              """
              On Tuesday|After the review,|Last spring|Before lunch,|As expected,|In the end|\
              Earlier this week|Despite the rain,|By 14:30|During the audit|Since March|\
              To save time,|Once again|For the third quarter,|Late on Friday|At the 9 o'clock call"""),
          choices(
              """
              the design team|our supplier|the night shift|a new customer|the finance office|\
              the warehouse in Leeds|the board|two of the interns|the support desk|the landlord|\
              the regional manager|everyone on the second floor|the printer's courier|our auditor|\
              the volunteers|the system administrator"""),
          choices(
              """
              looked over|asked about|signed off on|found a mistake in|wrote a summary of|\
              put off|agreed to revise|sent back|could not find|made good progress on|\
              was pleased with|updated|spent an hour on|had doubts about|printed|followed up on"""),
          choices(
              """
              the draft budget|the delivery schedule|last year's figures|the seating plan|\
              invoice 2041|the instructions for the new oven|the previous contract|\
              a list of 37 open questions|the user survey|the holiday rota|the winter catalogue|\
              the repairs to the roof|the training notes|our reply to the council|\
              the price of timber|the minutes"""),
          choices(
              """
              and will report back soon.|, which took longer than planned.|without much fuss.|\
              , though nothing is final yet.|because the old one was out of date.|\
              and thanked us for waiting.|, so the meeting ended early.|while the shop was quiet.|\
              (see the second page).|and costs fell by 4%.|, but you may want another look.|\
              ahead of the move.|with help from the library.|; the rest can wait.|\
              as the handbook suggests.|and all went well."""));

  private Prose() {}

  /** Whole sentences, just past the length. */
  static String of(long seed, int length) {
    SplittableRandom random = new SplittableRandom(seed);
    StringBuilder text = new StringBuilder(length + 200);
    while (text.length() < length) {
      for (List<String> part : PARTS) {
        String words = part.get(random.nextInt(part.size()));
        boolean joined = text.isEmpty() || words.charAt(0) == ',' || words.charAt(0) == ';';
        text.append(joined ? "" : " ").append(words);
      }
    }
    return text.toString();
  }

  private static List<String> choices(String alternatives) {
    return List.of(alternatives.split("\\|"));
  }
}
