# shellcheck shell=sh
# Sourced by the launchers. Sets $jdk to the home of a JDK 25 or later, or exits saying what to install.

is_jdk_25() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS='=' read -r key value; do
    case $key=$value in JAVA_VERSION=\"2[5-9]* | JAVA_VERSION=\"[3-9][0-9]*) return 0 ;; esac
  done <"$1/release"
  return 1
}

find_jdk() {
  for jdk in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* \
    "${HOME:-}"/.jdks/* "${HOME:-}"/.local/share/mise/installs/java/*; do
    is_jdk_25 "$jdk" && return 0
  done
  jdk=$(readlink -f "$(command -v javac)" 2>/dev/null) && jdk=${jdk%/bin/javac} && is_jdk_25 "$jdk"
}

find_jdk || {
  echo "thymus: install a JDK 25 (such as Temurin 25, from adoptium.net), or point JAVA_HOME at one." >&2
  exit 2
}
