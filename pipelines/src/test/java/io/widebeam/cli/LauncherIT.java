package io.widebeam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LauncherIT extends ShellTest {
  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
          Stream.of(ROOT.resolve("README.md")),
          docs.filter(page -> page.toString().endsWith(".md")))
          .toList()
          .stream();
    }
  }

  /**
   * Every {@code widebeam} line in a {@code sh} block works, as do the arguments given to Maven.
   */
  @ParameterizedTest
  @MethodSource("pages")
  void theCommandsOfAPageWork(Path page) throws Exception {
    for (String command : commandsOf(page)) {
      if (command.startsWith("widebeam ") && !command.contains("flink-cluster")) {
        succeeds(command);
      }
    }
  }

  @Test
  void theArchiveRunsThroughALinkWithoutWritingToItself() throws Exception {
    succeeds(
        "mkdir 'a b'; tar -xzf "
            + ROOT
            + "/pipelines/target/widebeam-*.tar.gz -C 'a b'; chmod -R a-w 'a b'; ln -s 'a b'/widebeam-*/bin/widebeam link; touch stamp");
    assertThat(
            succeeds(
                "XDG_CACHE_HOME=/proc/none ./link convert -i sample-data/orders.csv -o out/o.parquet --json; find 'a b' -newer stamp; chmod -R u+w 'a b'"))
        .startsWith("{\"records_read\":5,")
        .hasLineCount(1);
    assertThat(
            succeeds(
                "set +e; source <(./link completion); COMP_WORDS=(widebeam merge --li); COMP_CWORD=2; COMP_LINE='widebeam merge --li'; _complete_widebeam; echo $COMPREPLY"))
        .contains("--limit");
  }

  @Test
  void theLauncherLoadsTheVectorKernelWithoutAWarning() throws Exception {
    String count = "widebeam count -i sample-data/access.log --pattern 'GET (/[a-z]*)' 2>&1";

    assertThat(succeeds("JAVA_OPTS=-Dwidebeam.kernel=vector " + count))
        .doesNotContainIgnoringCase("warning")
        .isEqualTo(succeeds("JAVA_OPTS=-Dwidebeam.kernel=words " + count));
  }

  @Test
  @EnabledOnOs(
      value = OS.LINUX,
      architectures = {"amd64", "aarch64"})
  void snappyNeedsNoFolderToUnpackItsLibrary() throws Exception {
    assertThat(
            succeeds(
                "JAVA_OPTS=-Dorg.xerial.snappy.tempdir=/proc/none widebeam convert -i sample-data/orders.csv -o out/o.parquet --json"))
        .startsWith("{\"records_read\":5,");
  }

  static List<String> commandsOf(Path page) throws IOException {
    return Pattern.compile("(?s)```sh\n(.*?)```")
        .matcher(Files.readString(page))
        .results()
        .flatMap(block -> block.group(1).replace("\\\n", "").lines())
        .map(line -> line.replaceFirst("^mvn .*-Dexec.args=\"(.*)\"", "widebeam $1"))
        .toList();
  }
}
