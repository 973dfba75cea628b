package io.widebeam.load;

import com.google.common.collect.Lists;
import io.widebeam.database.Database;
import io.widebeam.database.Table;
import io.widebeam.database.TableFit;
import io.widebeam.database.TableLoader;
import io.widebeam.database.TableMode;
import io.widebeam.records.Records;
import io.widebeam.records.Run;
import io.widebeam.storage.FileTarget;
import io.widebeam.storage.Scratch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Writes {@link Records} to a database's table, all or nothing.
 *
 * <pre>{@code
 * trades.apply(Load.table(Database.at("jdbc:postgresql://db/shop"), "trades").upsertingOn("id"));
 * }</pre>
 *
 * <p><b>Order.</b> A table has none, but of records with one key an upsert keeps the last.
 *
 * <p><b>Memory.</b> Tasks stream their records: to PostgreSQL in parallel, and otherwise to scratch
 * files that one task then inserts.
 *
 * <p><b>Failure.</b> One transaction publishes the load, so a failed run leaves the table as it
 * was, and a retried task or commit repeats no row. The table is looked at when the transform is
 * applied.
 */
public final class LoadTable extends PTransform<Records, PCollection<Loaded>> {
  private final Database database;
  private final String tableName;
  private final TableMode mode;

  LoadTable(Database database, String tableName, TableMode mode) {
    this.database = database;
    this.tableName = tableName;
    this.mode = mode;
  }

  /** Adds to the table's rows. By default a table that exists is refused. */
  public LoadTable appending() {
    return withMode(new TableMode.Append());
  }

  /** Replaces the table's rows, and keeps the table. No records at all fail the run. */
  public LoadTable replacing() {
    return withMode(new TableMode.Replace(null, false));
  }

  /** Updates the rows whose key comes again, and adds the others. */
  public LoadTable upsertingOn(String column, String... more) {
    return withMode(new TableMode.Upsert(List.copyOf(Lists.asList(column, more))));
  }

  /** Any mode, such as replacing only the rows of one day. */
  public LoadTable withMode(TableMode newMode) {
    return new LoadTable(database, tableName, newMode);
  }

  @Override
  public PCollection<Loaded> expand(Records input) {
    Optional<String> file = database.file();
    file.ifPresent(
        path ->
            FileTarget.of(path, true)
                .check(
                    Stream.concat(
                            input.inputs().paths().stream(),
                            input.inputs().rejectsFile().map(FileTarget::path).stream())
                        .toList()));
    Table table = Table.find(database, tableName);
    // Numbering also settles the records, as it must: a task that has staged its rows is not run
    // again.
    Records records = input.numbered().then(TableFit.steps(table, mode, input.columns()));
    TableLoader loader = TableLoader.of(table, mode, records.columns(), records.inputs());
    Scratch scratch =
        file.map(Scratch::sharedBeside)
            .orElseGet(() -> Scratch.temporary(input.getPipeline().getOptions()))
            .with(loader);
    return new Run(records, scratch)
        .commit(
            "Stage batches",
            loader,
            (counts, staged) -> {
              loader.publish(staged, scratch);
              return new Loaded(
                  counts,
                  staged.stream().mapToLong(TableLoader.Staged::rows).sum(),
                  staged.stream().mapToLong(TableLoader.Staged::batches).sum(),
                  List.of());
            });
  }
}
