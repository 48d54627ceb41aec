package dev.thymus;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

/** The lines that docs/architecture.md draws. */
@AnalyzeClasses(packages = "dev.thymus", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
  private static final String[] CORE = {
    "dev.thymus.json..",
    "dev.thymus.guard..",
    "dev.thymus.checkpoint..",
    "dev.thymus.verdict..",
    "dev.thymus.policy..",
    "dev.thymus.flow..",
    "dev.thymus.scan..",
    "dev.thymus.genome..",
    "dev.thymus.evolution.."
  };

  @ArchTest
  static final ArchRule CORE_USES_NO_HTTP_SQL_OR_COMMAND_LINE =
      noClasses()
          .that()
          .resideInAnyPackage(CORE)
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              "io.vertx..",
              "io.netty..",
              "java.net.http..",
              "java.sql..",
              "org.sqlite..",
              "picocli..");

  @ArchTest
  static final ArchRule NO_DOOR_USES_ANOTHER =
      slices().matching("dev.thymus.(mcp|llm|gsep|hook)..").should().notDependOnEachOther();

  @ArchTest
  static final ArchRule ONLY_THE_WIRING_KNOWS_THE_DOORS =
      noClasses()
          .that()
          .resideOutsideOfPackages("..cli..", "..mcp..", "..llm..", "..gsep..", "..hook..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              "dev.thymus.mcp..", "dev.thymus.llm..", "dev.thymus.gsep..", "dev.thymus.hook..");

  @ArchTest
  static final ArchRule NO_GENE_CAN_CONFIGURE_A_GUARD =
      noClasses()
          .that()
          .resideInAnyPackage("dev.thymus.scan..", "dev.thymus.policy..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("dev.thymus.genome..", "dev.thymus.evolution..");

  @ArchTest
  static final ArchRule PACKAGES_HAVE_NO_CYCLES =
      slices().matching("dev.thymus.(**)").should().beFreeOfCycles();
}
