<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.thymus</groupId>
    <artifactId>thymus-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>thymus-core</artifactId>
  <name>Thymus core</name>
  <description>The checkpoint, its policy and its scanners, as a library with no I/O.</description>

  <properties>
    <rules.java>${java.home}/bin/java</rules.java>
  </properties>

  <dependencies>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <version>1.8</version>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.2</version>
    </dependency>
    <dependency>
      <groupId>dk.brics</groupId>
      <artifactId>automaton</artifactId>
      <version>1.12-4</version>
      <!-- Only the build makes automata. -->
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.cel</groupId>
      <artifactId>cel</artifactId>
      <version>0.15.0</version>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Writes the character and rule tables. A process of its own runs on the toolchain's JDK. -->
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <executions>
          <execution>
            <id>compile-rules</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${rules.java}</executable>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>-XX:+UseSerialGC</argument>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.thymus.scan.rule.RuleCompiler</argument>
                <argument>${project.build.outputDirectory}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- A bare name is looked up in the toolchain that the parent selects. -->
      <id>toolchain-java</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <properties>
        <rules.java>java</rules.java>
      </properties>
    </profile>
  </profiles>
</project>
