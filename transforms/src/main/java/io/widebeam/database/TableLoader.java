package io.widebeam.database;

import io.widebeam.batch.Batch;
import io.widebeam.records.Account;
import io.widebeam.records.Batches;
import io.widebeam.records.Inputs;
import io.widebeam.records.Scan;
import io.widebeam.records.Transaction;
import io.widebeam.schema.Columns;
import io.widebeam.spool.Spool;
import io.widebeam.storage.Scratch;
import java.io.IOException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/**
 * Stages each task's records in a scratch file, and publishes those of the attempts that count in
 * one transaction. So no task touches the database, and none that is retried can repeat a row.
 */
public final class TableLoader implements Scan<TableLoader.Staged> {
  private final TablePlan plan;
  private final Spool spool;

  /** Whether tasks stage SQLite files, of which a new one is put together. */
  private final boolean joinsFiles;

  /** What a task has staged, and where. */
  public record Staged(long rows, long batches, String path) implements Serializable {
    /** Gives all of a task's records to a sink, and counts them and their partitions. */
    static Staged of(Batches batches, String path, StagedRows.Sink sink)
        throws IOException, SQLException {
      long rows = 0;
      for (Batch batch; (batch = batches.next()) != null; ) {
        rows += batch.size();
        sink.write(batch);
      }
      return new Staged(rows, batches.partitions(), path);
    }
  }

  /** The loader for records that have passed the steps of {@link TableFit}. */
  public TableLoader(Table table, TableMode mode, Columns columns, Inputs inputs) {
    plan = new TablePlan(table, mode, columns, UUID.randomUUID().toString().substring(0, 8));
    spool = new Spool(columns, null, inputs.rejectsFile().isPresent());
    joinsFiles = !table.database().isReachable() && mode.key().isEmpty();
  }

  @Override
  public Staged run(Batches batches) throws IOException {
    try {
      return joinsFiles ? new NewFile(plan).stage(batches) : StagedRows.stage(spool, batches);
    } catch (SQLException e) {
      throw Sql.failure("Staging for " + plan.table() + " failed", e);
    }
  }

  /**
   * Makes the staged records the table's, unless an earlier attempt has. See {@link
   * Transaction#commit}.
   */
  public void commit(List<Staged> staged, Account account, Scratch scratch) throws IOException {
    long rows = staged.stream().mapToLong(Staged::rows).sum();
    Database database = plan.table().database();
    NewFile file = new NewFile(plan);
    String draft = scratch.newPath();
    Transactor transactor = new Transactor(plan, rows, account, scratch);
    transactor.checkRows();
    try {
      if (joinsFiles) {
        file.join(staged, draft);
        if (database.isReachable() || !publishSealed(file, draft, account)) {
          transactor.run(database, (sql, into) -> file.copy(draft, sql));
        }
        return;
      }
      Transactor.Filling sifting =
          (sql, into) -> {
            try (RowWriter writer = sql.dialect.writer(sql, into)) {
              new Sieve(sql, into, writer, account, new StagedRows(spool, staged)).write();
            }
          };
      if (!database.isReachable()) {
        transactor.run(Database.at(draft), sifting);
        if (file.tryToPublish(draft)) {
          return;
        }
      }
      transactor.run(database, sifting);
    } catch (SQLException e) {
      throw Sql.failure("The " + plan.table() + " refused the load", e);
    }
  }

  /** Drops the run's helper tables, or leaves them for the next run. */
  public void forget() {
    Transactor.forget(plan);
  }

  private static boolean publishSealed(NewFile file, String draft, Account account)
      throws IOException {
    account.seal();
    return file.tryToPublish(draft);
  }
}
