package io.widebeam.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.widebeam.Fixtures;
import io.widebeam.delimited.DelimitedInput;
import io.widebeam.extract.Extract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column takes a value as it is, or the record is bad. */
class ColumnTypesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          sqlite     ! DECIMAL            ! 998.90              ! 998.9               ! 1234567890123456.78
          sqlite     ! NUMERIC            ! 9223372036854775807 ! 9223372036854775807 ! abc
          sqlite     ! MONEY              ! 12.5                ! 12.5                ! 12345678901234567.89
          sqlite     ! DECIMAL(30, 2)     ! 0.10                ! 0.1                 ! 100000000000000.09
          sqlite     ! DECIMAL TEXT(30,2) ! 12345678901234567.8 ! 12345678901234567.80 ! 1.005
          sqlite     ! STRING             ! A1                  ! A1                  ! 00501
          sqlite     ! UUID               ! 12E3-a              ! 12E3-a              ! 12E3
          sqlite     ! POINT              ! 12                  ! 12                  ! 1.10
          sqlite     ! UNSIGNED BIG INT   ! 12                  ! 12                  ! 18446744073709551615
          sqlite     ! REAL               ! 0.1                 ! 0.1                 ! 9007199254740993
          sqlite     ! FLOAT              ! 1e-3                ! 0.001               ! NaN
          h2         ! TIME(0)            ! 10:00:01            ! 10:00:01            ! 10:00:01.5
          h2         ! REAL               ! 0.5                 ! 0.5                 ! 16777217
          postgresql ! numeric(40,2)      ! 123456789012345678901234567890123456.7 ! 123456789012345678901234567890123456.70 ! 1.005
          postgresql ! numeric(5,-2)      ! 1200                ! 1200                ! 1234
          postgresql ! numeric            ! 100000000000000.09  ! 100000000000000.09  ! abc
          postgresql ! cents              ! 1.5                 ! 1.50                ! 1.005
          postgresql ! numeric(5,1)[]     ! {1.5}               ! {1.5}               ! {1.55}
          postgresql ! real[]             ! {0.1}               ! {0.1}               ! {16777217}
          postgresql ! money              ! 1.5                 ! $1.50               ! 1.005
          postgresql ! money              ! 1.5                 ! $1.50               ! NaN
          postgresql ! oid                ! 7                   ! 7                   ! -1
          postgresql ! timetz             ! 10:00:01+02         ! 10:00:01+02         ! 2026-01-05 10:00:01
          postgresql ! real               ! 0.1                 ! 0.1                 ! 3.14159265358979
          postgresql ! time(0)            ! 10:00:01            ! 10:00:01            ! 10:00:01.5
          postgresql ! time               ! 10:00:01.000001     ! 10:00:01.000001     ! 10:00:01+02
          postgresql ! timestamp(0)       ! 2026-01-05 10:00:01 ! 2026-01-05 10:00:01 ! 2026-01-05 10:00:01.5
          postgresql ! interval day       ! 2 days              ! 2 days              ! 2 days 3 hours
          postgresql ! interval           ! 1.5 seconds         ! 00:00:01.5          ! 1.0000005 seconds
          postgresql ! varchar(3)         ! äöü                 ! äöü                 ! `"ab   "`
          postgresql ! "char"             ! a                   ! a                   ! ab
          postgresql ! ltree              ! 1.10                ! 1.10                ! 1..2
          postgresql ! smallint           ! -7                  ! -7                  ! 40000
          mariadb    ! INT UNSIGNED       ! 4000000000          ! 4000000000          ! 1.5
          mariadb    ! TINYINT UNSIGNED   ! 255                 ! 255                 ! -1
          mariadb    ! BIGINT UNSIGNED    ! 18446744073709551615 ! 18446744073709551615 ! 2.5
          mariadb    ! DECIMAL(65, 2)     ! 1.5                 ! 1.50                ! 1.005
          mariadb    ! DOUBLE(7, 2)       ! 1.25                ! 1.25                ! 1.005
          mariadb    ! FLOAT              ! 0.1                 ! 0.1                 ! 16777217
          mariadb    ! DATETIME           ! 1931-01-05 10:00:01 ! 1931-01-05 10:00:01 ! 2026-01-05 10:00:01.5
          mariadb    ! DATETIME(3)        ! 2026-01-05T12:00:01.125+02:00 ! 2026-01-05 10:00:01.125 ! 2026-01-05T10:00:01.1255Z
          mariadb    ! TIMESTAMP NOT NULL ! 2026-01-05 10:00:01 ! 2026-01-05 10:00:01 ! ``
          mariadb    ! TIME               ! 10:00:01            ! 10:00:01            ! 10:00:01.5
          mariadb    ! YEAR               ! 1969                ! 1969                ! 69
          mariadb    ! ENUM('a', 'b''s')  ! b's                 ! b's                 ! 1
          mariadb    ! SET('a', 'b')      ! `"a,b"`             ! a,b                 ! A
          mariadb    ! CHAR(3)            ! ab                  ! ab                  ! `"ab "`
          mariadb    ! VARCHAR(3)         ! äöü                 ! äöü                 ! `"ab   "`
          mariadb    ! TEXT CHARSET latin1 ! 1.10               ! 1.10                ! 東京
          """)
  void aColumnChangesNoValue(String kind, String type, String good, String stored, String bad)
      throws Exception {
    TestDatabase database = TestDatabase.of(kind, folder);
    if (kind.equals("postgresql")) {
      database.execute("CREATE EXTENSION ltree; CREATE DOMAIN cents AS numeric(9, 2)");
    }
    database.execute("CREATE TABLE \"t\" (\"id\" INTEGER, \"v\" " + type + ")");

    database.load("id,v\n1," + good + "\n", database.table().appending());
    assertThatThrownBy(() -> database.load("id,v\n2," + bad + "\n", database.table().appending()))
        .hasMessageContaining("line 2");

    String text = kind.equals("mariadb") ? "CAST(v AS CHAR)" : "\"v\"";
    assertThat(database.query("SELECT " + text + " FROM \"t\"")).containsExactly(stored);
  }

  @ParameterizedTest
  @CsvSource({
    "sqlite, REAL",
    "sqlite, NUMERIC",
    "h2, 'DECIMAL(9, 3)'",
    "postgresql, numeric",
    "mariadb, DOUBLE"
  })
  void aMarkThatCouldSeparateThousandsIsNotGuessedAt(String kind, String type) throws Exception {
    TestDatabase database = TestDatabase.of(kind, folder);
    database.execute("CREATE TABLE \"t\" (\"id\" INTEGER, \"v\" " + type + ")");

    assertThat(database.rejectsOf("id;v\n1;12,50\n2;1.200\n3;\n", database.table().appending()))
        .map(bad -> bad.get("line").asInt())
        .containsExactly(3);
    assertThat(database.query("SELECT \"id\" FROM \"t\" WHERE \"v\" = 12.5")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({
    "sqlite, REAL",
    "h2, REAL",
    "postgresql, real",
    "postgresql, float8",
    "mariadb, FLOAT",
    "mariadb, DOUBLE"
  })
  void aFloatFindsItsRowAgain(String kind, String type) throws Exception {
    TestDatabase database = TestDatabase.of(kind, folder);
    database.execute("CREATE TABLE \"t\" (\"k\" " + type + ", \"v\" INTEGER)");

    database.load("k,v\n0.1,1\n", database.table().upsertingOn("k"));
    database.load("k,v\n0.1,2\n", database.table().upsertingOn("k"));
    database.load(
        "k,v\n0.1,3\n",
        database.table().withMode(new TableMode.Replace(new TableMode.Where("k", "0.1"), false)));

    assertThat(database.query("SELECT \"v\" FROM \"t\"")).containsExactly("3");
  }

  @ParameterizedTest
  @CsvSource({
    "sqlite, REAL, 0.10000000149011612",
    "h2, DOUBLE PRECISION, 0.10000000149011612",
    "postgresql, float8, 0.1",
    "mariadb, DOUBLE, 0.1"
  })
  void aNarrowFloatFindsTheRowThatAnEarlierLoadHasLeft(String kind, String type, String stored)
      throws Exception {
    TestDatabase database = TestDatabase.of(kind, folder);
    database.execute("CREATE TABLE \"t\" (\"k\" " + type + ", \"v\" INTEGER)");
    database.execute("INSERT INTO \"t\" VALUES (" + stored + ", 1)");
    Extract floats =
        Extract.format(
                DelimitedInput.of(
                    Fixtures.schema(
                        "",
                        "{'name':'k','dtype':'Float32','is_nullable':false}",
                        "{'name':'v','dtype':'Int32','is_nullable':false}")))
            .from(database.write("k,v\n0.1,2\n"));

    TestDatabase.load(floats, database.table().upsertingOn("k"));
    TestDatabase.load(
        floats,
        database.table().withMode(new TableMode.Replace(new TableMode.Where("k", "0.1"), false)));

    assertThat(database.query("SELECT \"v\" FROM \"t\"")).containsExactly("2");
  }
}
