package dev.thymus.config;

import dev.thymus.genome.Core;
import dev.thymus.genome.Preset;
import dev.thymus.policy.Globs;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The operator's cores, and how genomes are cached.
 *
 * @param cacheTime how long an unused genome stays in memory
 */
public record GenomeConfig(List<Entry> cores, Preset preset, Duration cacheTime, int cacheSize) {
  /** A core, and the genomes that it is for. No principals means all. */
  public record Entry(Globs ids, Globs principals, Core core) {}

  /** The first core that is for the genome, else the default. */
  public Core coreOf(String principal, String genome) {
    return cores.stream()
        .filter(
            entry -> entry.ids().matches(genome) && entry.principals().matchesOrEmpty(principal))
        .map(Entry::core)
        .findFirst()
        .orElse(Core.DEFAULT);
  }

  static GenomeConfig read(Setting list, Map<String, String> environment) {
    return new GenomeConfig(
        list.items().stream().map(GenomeConfig::entry).toList(),
        Setting.variable("GSEP_PRESET", environment)
            .choice(
                Arrays.stream(Preset.values())
                    .collect(Collectors.toMap(Preset::word, preset -> preset)),
                Preset.FULL),
        ConfigReader.duration(
            Setting.variable("GSEP_GENOME_TTL_MS", environment), Duration.ofMillis(1), 3_600_000),
        Math.clamp(
            Setting.variable("GSEP_MAX_GENOMES", environment).count(100), 1, Integer.MAX_VALUE));
  }

  private static Entry entry(Setting item) {
    item.withKeys("id", "principals", "identity", "rules", "forbidden_topics");
    Setting rules = item.get("rules");
    return new Entry(
        PolicyReader.globs(item.require("id")),
        PolicyReader.globs(item.get("principals")),
        new Core(
            item.get("identity").text(Core.DEFAULT.identity()).strip(),
            rules.absent() ? Core.DEFAULT.rules() : lines(rules),
            lines(item.get("forbidden_topics"))));
  }

  private static List<String> lines(Setting list) {
    return list.items().stream()
        .map(line -> line.text().strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
