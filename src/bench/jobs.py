"""The jobs: how each entrant does one, and how their answers are compared."""

import os
import shlex
import sqlite3
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb
from inputs import NARROW_COLUMNS, ORDER_COLUMNS

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
WIDEBEAM = os.environ.get("WIDEBEAM", str(PROJECT / "pipelines/target/widebeam/bin/widebeam"))
WIDE_FINDER = r"GET /ongoing/When/\d\d\dx/(\d\d\d\d/\d\d/\d\d/[^ .]+) "
RAW_LINES = r"columns={'l': 'varchar'}, header=false, delim='\x01', quote='', escape='', auto_detect=false"


def python(code: str) -> list[str]:
    return [sys.executable, "-c", code]


def duck(sql: str) -> list[str]:
    return python(f"import duckdb\nduckdb.execute('set enable_progress_bar = false')\n"
                  f"for row in duckdb.execute({sql!r}).fetchall(): print(*row, sep=': ')")


def polars(code: str) -> list[str]:
    return python("import polars as pl\n" + code)


def widebeam(line: str) -> list[str]:
    return [WIDEBEAM, *shlex.split(line), *shlex.split(os.environ.get("WIDEBEAM_ARGS", ""))]


def ledger_digest(source: str) -> Callable[[], object]:
    """A checksum of the ledger's values that also depends on their order."""
    return lambda: duckdb.sql(f"""select count(*), bit_xor(hash(n, id::bigint, name, city, active::boolean, amount::double,
        quantity::bigint, account::bigint, status)) from (select row_number() over () n, * from {source})""").fetchone()


def partition_digest() -> object:
    return duckdb.sql("""select count(*), count(distinct parse_dirpath(filename)), bit_xor(hash(id, name)),
        count(distinct (parse_dirpath(filename), coalesce(city, '')))
        from read_csv('out/p/*/*.csv', all_varchar=true, hive_partitioning=false, filename=true)""").fetchone()


def customers_digest() -> object:
    return sqlite3.connect("out/o.db").execute(
        "select count(*), sum(id), sum(email_valid), min(name), max(name) from customers").fetchone()


@dataclass
class Job:
    inputs: list[str]
    entrants: dict[str, list[str]]
    answer: Callable[[], object]


LINES = "pl.scan_csv('%s', has_header=False, separator='\\x01', quote_char=None, schema={'l': pl.String})"
SORTED = [f"sorted{k}.csv" for k in range(4)]


def convert_ledger(source: str, files: str) -> Job:
    return Job([source], {
        "widebeam": widebeam(f"convert -i '{files}' -s {HERE}/ledger.schema.json -o out/o.parquet"),
        "polars": polars("s = lambda a, n: pl.col('l').str.slice(a, n).str.strip_chars(' ')\n" + LINES % files
            + """.select(id=s(0, 10).cast(pl.Int64), name=s(10, 32), city=pl.when(s(42, 24) != '').then(s(42, 24)),
            active=s(66, 5) == 'true', amount=s(71, 12).cast(pl.Float64), quantity=s(83, 5).cast(pl.Int32),
            account=s(88, 14).cast(pl.Int64), status=s(102, 8)).sink_parquet('out/o.parquet', compression='snappy')"""),
        "duckdb": duck(f"""copy (select l[1:10]::bigint id, rtrim(l[11:42]) "name", nullif(rtrim(l[43:66]), '') city,
            ltrim(l[67:71])::boolean active, l[72:83]::double amount, l[84:88]::int quantity, l[89:102]::bigint account,
            rtrim(l[103:110]) status from read_csv('{files}', {RAW_LINES})) to 'out/o.parquet' (compression snappy)"""),
    }, ledger_digest("'out/o.parquet'"))


def orders_digest() -> object:
    return duckdb.sql("""select count(*), bit_xor(hash(n, order_id::bigint, customer, payment_id::varchar, ordered_on + 0,
        epoch_us(shipped_at), quantity::bigint, price::double, balance::decimal(16, 4), country, status, gift, note))
        from (select row_number() over () n, * from 'out/o.parquet')""").fetchone()


def polars_field(column: dict) -> str:
    text = f"pl.col('l').str.slice({column['offset']}, {column['length']}).str.strip_chars(' ')"
    text += ".replace('', None)" if column["is_nullable"] else ""
    typed = {"Utf8": "", "Boolean": ".eq('true')", "Date": ".str.to_date('%Y-%m-%d')",
             "Timestamp": ".str.to_datetime('%Y-%m-%d %H:%M:%S')",
             "Decimal": f".cast(pl.Decimal({column.get('precision')}, {column.get('scale')}))"}
    return f"{column['name']}={text}{typed.get(column['dtype'], '.cast(pl.' + column['dtype'] + ')')}"


def duckdb_field(column: dict) -> str:
    text = f"trim(l[{column['offset'] + 1}:{column['offset'] + column['length']}])"
    text = f"nullif({text}, '')" if column["is_nullable"] else text
    types = {"Utf8": "varchar", "Decimal": f"decimal({column.get('precision')}, {column.get('scale')})"}
    return f"{text}::{types.get(column['dtype'], column['dtype'])} as {column['name']}"


JOBS = {
    "orders": Job(["orders.flf"], {
        "widebeam": widebeam(f"convert -i orders.flf -s {HERE}/orders.schema.json -o out/o.parquet"),
        "polars": polars(LINES % "orders.flf" + f".select({', '.join(map(polars_field, ORDER_COLUMNS))})"
            ".sink_parquet('out/o.parquet', compression='snappy')"),
        "duckdb": duck(f"""copy (select {', '.join(map(duckdb_field, ORDER_COLUMNS))}
            from read_csv('orders.flf', {RAW_LINES})) to 'out/o.parquet' (compression snappy)"""),
    }, orders_digest),
    "orders-csv": Job(["orders.csv"], {
        "widebeam": widebeam("convert -i orders.csv -o out/o.parquet"),
        "polars": polars("pl.scan_csv('orders.csv', try_parse_dates=True).sink_parquet('out/o.parquet', compression='snappy')"),
        "duckdb": duck("copy (from 'orders.csv') to 'out/o.parquet' (compression snappy)"),
    }, orders_digest),
    "convert": convert_ledger("ledger.flf", "ledger.flf"),
    "non-ascii": convert_ledger("greek.flf", "greek.flf"),
    "small-files": convert_ledger("small", "small/*.flf"),
    "narrow": Job(["narrow.flf", "narrow.json"], {
        "widebeam": widebeam("convert -i narrow.flf -s narrow.json -o out/o.parquet"),
        "polars": polars(LINES % "narrow.flf" + f""".select(pl.col('l').str.slice(4 * k, 4).str.strip_chars(' ')
            .cast(pl.Int32).alias(f'c{{k}}') for k in range({NARROW_COLUMNS})).sink_parquet('out/o.parquet', compression='snappy')"""),
    }, lambda: duckdb.sql("select bit_xor(hash(t)) from 'out/o.parquet' t").fetchone()),
    "csv": Job(["ledger.csv"], {
        "widebeam": widebeam("convert -i ledger.csv -o out/o.parquet"),
        "polars": polars("pl.scan_csv('ledger.csv').sink_parquet('out/o.parquet', compression='snappy')"),
        "duckdb": duck("copy (from 'ledger.csv') to 'out/o.parquet' (compression snappy)"),
    }, ledger_digest("'out/o.parquet'")),
    "partition": Job(["ledger.csv"], {
        "widebeam": widebeam("partition -i ledger.csv --key city -o out/p/"),
        "duckdb": duck("""copy (from read_csv('ledger.csv', all_varchar=true)) to 'out/p'
            (format csv, partition_by city, write_partition_columns true)"""),
        "polars": polars("pl.scan_csv('ledger.csv', infer_schema=False).sink_csv(pl.PartitionBy('out/p', key='city'), mkdir=True)"),
    }, partition_digest),
    "merge": Job(SORTED, {
        "widebeam": widebeam("merge -i 'sorted?.csv' --by id:number -o out/o.csv"),
        "sort -m": ["bash", "-c", "(head -1 sorted0.csv; LC_ALL=C sort -m -t, -k1,1n "
                    + " ".join(f"<(tail -n +2 {name})" for name in SORTED) + ") > out/o.csv"],
        "duckdb": duck("copy (from read_csv('sorted?.csv', all_varchar=true) order by id::bigint) to 'out/o.csv'"),
    }, ledger_digest("'out/o.csv'")),
    "etl": Job(["customers.csv"], {
        "widebeam": widebeam(f"etl -i customers.csv --rules {PROJECT}/sample-data/customers.rules.json -o out/o.db"),
        "python": python("""import csv, sqlite3, datetime
rows, now, db = csv.reader(open('customers.csv')), datetime.datetime.now().isoformat(), sqlite3.connect('out/o.db')
next(rows); db.execute('create table customers(id integer, name text, email text, email_valid integer, loaded_at text)')
db.executemany('insert into customers values (?,?,?,?,?)', ((int(i), n.upper(), e, '@' in e, now) for i, n, e in rows))
db.commit()"""),
    }, customers_digest),
    "count": Job(["access.log"], {
        "widebeam": widebeam(f"count -i access.log --pattern '{WIDE_FINDER}'"),
        "duckdb": duck(f"""select count(*) c, regexp_extract(l, '{WIDE_FINDER}', 1) k from read_csv('access.log', {RAW_LINES})
            group by k having k <> '' order by c desc, k limit 10"""),
        "polars": polars(f"for k, c in {LINES % 'access.log'}.select(k=pl.col('l').str.extract({WIDE_FINDER!r})).drop_nulls()"
            ".group_by('k').len().sort(['len', 'k'], descending=[True, False]).head(10).collect(engine='streaming').rows():"
            " print(f'{c}: {k}')"),
    }, lambda: Path("stdout").read_text()),
}
