# shellcheck shell=sh disable=SC2154
# Sourced by ./thymus. Builds the jar and its start-up cache into .build/NAME, and sets $build to NAME.
# NAME is the jar's checksum: a stale cache would silently run old classes, and running processes keep their jar.

command -v mvn >/dev/null || {
  echo "thymus: install Maven 3.8 or later; it is needed to build from this checkout."
  exit 2
}

rehearse() (
  # shellcheck disable=SC2086 # the options are a list of words
  set -f && cd "$home" && "$jdk/bin/java" $jvm_options "$@" -XX:AOTCacheOutput="$home/thymus.aot" \
    -Dthymus.natives="$home" -cp "$home/thymus.jar" dev.thymus.cli.Rehearsal >>rehearsal.log 2>&1 &&
    [ -s thymus.aot ]
)

# Several clients may start Thymus at once, and only one of them builds.
lock=$root/.build/lock
mkdir -p "$root/.build"
until ln -s "$$" "$lock" 2>/dev/null; do
  if holder=$(readlink "$lock") && ! kill -0 "$holder" 2>/dev/null; then rm -f "$lock"; else sleep 1; fi
done
trap 'rm -f "$lock"' EXIT

if ! up_to_date; then
  echo "thymus: building (the first time, this takes a minute or two)..."
  touch "$stamp.new"
  JAVA_HOME=$jdk MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1 --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED" \
    mvn -q -B -f "$root/pom.xml" -pl gateway -am -Dquick -Dmaven.test.skip package || {
    echo "thymus: the build failed; see above."
    exit 2
  }
  build=$(cat "$root/gateway/target/thymus.jar" "$root/thymus" "$jdk/release" | cksum | tr ' ' -)
  home=$root/.build/$build
  if [ ! -f "$home/thymus.jar" ]; then
    mkdir -p "$home"
    cp "$root/gateway/target/thymus.jar" "$home/"
    # The cache only speeds start-up, so Thymus runs without it if this fails. Linking lambdas
    # ahead of time crashes some JVMs, hence the second try.
    rehearse || rehearse -XX:+UnlockDiagnosticVMOptions -XX:-AOTInvokeDynamicLinking || rm -f "$home/thymus.aot"
  fi
  find "$root/.build" -mindepth 1 -maxdepth 1 -type d ! -name "$build" -mmin +60 -exec rm -rf {} +
  echo "$build" >"$stamp.next"
  touch -r "$stamp.new" "$stamp.next"
  mv "$stamp.next" "$stamp"
  rm "$stamp.new"
fi

rm -f "$lock"
trap - EXIT
