package io.widebeam.cli;

import io.widebeam.scan.Kernels;
import io.widebeam.storage.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs each command once on a few records, so that the launcher can archive the classes they load.
 */
public final class Rehearsal {
  private static final String SCHEMA =
      """
      {"name": "rehearsal", "columns": [
        {"name": "id", "offset": 0, "length": 9, "dtype": "Int64", "is_nullable": false},
        {"name": "city", "offset": 9, "length": 9, "dtype": "Utf8", "is_nullable": true},
        {"name": "open", "offset": 18, "length": 5, "dtype": "Boolean", "is_nullable": true},
        {"name": "rate", "offset": 23, "length": 9, "dtype": "Float64", "is_nullable": true},
        {"name": "day", "offset": 32, "length": 10, "dtype": "Date", "is_nullable": true}]}
      """;

  /** In these, {@code ~} stands for the scratch folder. */
  private static final List<String> COMMANDS =
      List.of(
          "mock -s ~schema.json -o ~in.flf",
          "convert -i ~in.flf -s ~schema.json -o ~out.parquet --segment-size 2KB",
          "convert -i ~in.flf -s ~schema.json -o ~out/ --to csv --rejects ~bad.jsonl --json",
          "convert -i ~out.parquet -o ~in.csv",
          "convert -i ~in.csv -o ~again.parquet --segment-size 2KB",
          "partition -i ~in.csv --key city -o ~keys/",
          "partition -i ~in.csv --bytes 2KB -o ~sizes/",
          "count -i ~in.csv --pattern ,(\\w+), --json",
          "report -i ~access.log",
          "preview -i ~in.flf -s ~schema.json",
          "merge -i ~in.csv --by id:number -o ~merged.csv",
          "sort -i ~in.csv --by city -o ~sorted.csv",
          "etl -i ~in.csv --rules ~rules.json -o ~out.db",
          "errors -i ~in.csv --contains x");

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Preloading.start();
    // The classes that load the Vector API belong in the archive too.
    Kernels.expect(Long.MAX_VALUE);
    String folder = Files.createTempDirectory("widebeam-rehearsal") + "/";
    Terminal terminal = Terminal.ofProcess();
    int worst = 0;
    try {
      Files.writeString(Path.of(folder, "schema.json"), SCHEMA);
      Files.writeString(
          Path.of(folder, "access.log"),
          "::1 - - [01/Jan/2026:00:00:00 +0000] \"GET / HTTP/1.1\" 200 5");
      Files.writeString(
          Path.of(folder, "rules.json"),
          "{\"version\": 1, \"rules\": [{\"rule\": \"upper\", \"column\": \"city\"}]}");
      for (String command : COMMANDS) {
        String[] words =
            Stream.of(command.split(" ", -1))
                .map(word -> word.replace("~", folder))
                .toArray(String[]::new);
        worst = Math.max(worst, Widebeam.run(terminal, words));
      }
    } finally {
      Volume.of(folder).delete(folder);
    }
    System.exit(worst);
  }
}
