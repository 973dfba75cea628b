"""Generates the benchmark's inputs, once, in the working folder."""

import json
import os
from pathlib import Path

import duckdb

# One name in 50 is not ASCII and one city in 20 is blank, as in real files.
PEOPLE = """select i as id,
  (case when hash(i, 10) % 50 = 0 then 'Zoë' else ['Alice','Bob','Charlie','Diana','Eve','Frank'][1 + (hash(i) % 6)::int] end)
    || ' ' || substr(md5((hash(i, 1) % 200000)::varchar), 1, 6 + (hash(i, 9) % 8)::int) as name,
  case when hash(i, 11) % 20 > 0 then 'City ' || (hash(i, 2) % 500)::varchar end as city,
  hash(i, 3) % 2 = 0 as active, printf('%.2f', (hash(i, 4) % 20000000)::bigint / 100.0 - 50000) as amount,
  hash(i, 5) % 1000 as quantity, hash(i, 6) % 1000000000000 as account,
  ['OPEN','CLOSED','PENDING'][1 + (hash(i, 7) % 3)::int] as status from range({n}) t(i)"""
INPUTS = {
    "ledger.flf": (10_000_000, f"""copy (select lpad(id::varchar, 10, ' ') || rpad(name, 32, ' ')
        || rpad(coalesce(city, ''), 24, ' ') || lpad(active::varchar, 5, ' ') || lpad(amount, 12, ' ')
        || lpad(quantity::varchar, 5, '0') || lpad(account::varchar, 14, ' ') || rpad(status, 8, ' ')
        from ({PEOPLE})) to '{{path}}' (format csv, header false, quote '')"""),
    "ledger.csv": (10_000_000, f"copy ({PEOPLE}) to '{{path}}' (format csv)"),
    **{f"sorted{k}.csv": (10_000_000, f"copy (from ({PEOPLE}) where hash(id, 12) % 4 = {k}) to '{{path}}' (format csv)")
       for k in range(4)},
    "customers.csv": (5_000_000, f"""copy (select id, name, replace(lower(name), ' ', '.')
        || (case when id % 100 = 0 then '' else '@example.org' end) as email
        from (select id, replace(name, 'ë', 'e') as name from ({PEOPLE}))) to '{{path}}' (format csv)"""),
    "access.log": (5_000_000, """copy (select printf(
        '10.%d.%d.%d - - [%02d/Oct/2026:%02d:%02d:%02d -0700] "GET %s HTTP/1.1" %s %d "http://www.example.org/" '
        || '"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"',
        c % 250, c // 250 % 250, c // 62500, 1 + i // 400000 % 28, i // 16667 % 24, i // 278 % 60, i // 5 % 60,
        case when hash(i, 1) % 4 = 0 then printf('/ongoing/When/200x/2006/%02d/%02d/Post-%d', 1 + p % 12, 1 + p % 28, p)
             else printf('/ongoing/img/%d.png', p) end,
        case when hash(i, 3) % 50 = 0 then '404' else '200' end, (hash(i, 4) % 90000)::int)
        from (select i, (hash(i, 8) % 300000)::bigint c, floor(pow(5000, (hash(i, 2) % 100000) / 100000.0))::bigint p
              from range({n}) t(i))) to '{path}' (format csv, header false, quote '', delimiter '\t')"""),
}
LEDGER_ROWS, LEDGER_SQL = INPUTS["ledger.flf"]
INPUTS["greek.flf"] = (LEDGER_ROWS, LEDGER_SQL.replace("rpad(name,", "rpad(translate(name, 'abcdefilor', 'αβψδεφιλορ'),")
                       .replace("'City '", "'Πόλη '"))
NARROW_COLUMNS = 250
INPUTS["narrow.flf"] = (1_000_000, "copy (select concat("
    + ", ".join(f"lpad((hash(i, {k}) % 1000)::varchar, 4, ' ')" for k in range(NARROW_COLUMNS))
    + ") from range({n}) t(i)) to '{path}' (format csv, header false, quote '')")
SMALL_FILES = 10_000

# A table of another kind. Of its notes, most have a comma, one in ten has quotes and one in eight is missing.
WORDS = ("please leave the parcel at front door call before delivery gift wrap fragile urgent customer asked for invoice "
         "second attempt damaged box refund café Zürich ring twice neighbour office closed on Monday after five").split()
WORD = f"{WORDS}[1 + (hash(i, 20, %d) %% {len(WORDS)})::int]"
ORDERS = f"""select 7000000000 + i as order_id, 'CUST-' || lpad((hash(i, 1) % 2000000)::varchar, 8, '0') as customer,
  md5(i::varchar)::uuid::varchar as payment_id, date '2019-01-01' + (hash(i, 2) % 2900)::int as ordered_on,
  case when hash(i, 3) % 10 > 0 then timestamp '2019-01-01' + to_seconds((hash(i, 4) % 250000000)::bigint) end as shipped_at,
  (1 + hash(i, 5) % 40)::int as quantity, ((hash(i, 6) % 500000)::bigint * 0.01)::decimal(12, 2) as price,
  (((hash(i, 7) % 2000000000)::bigint - 500000000) * 0.0001)::decimal(16, 4) as balance,
  ['DE','FR','GB','US','JP','BR','SE','IN'][1 + (hash(i, 8) % 8)::int] as country,
  ['new','paid','shipped','returned','partly refunded'][1 + (hash(i, 9) % 5)::int] as status, hash(i, 10) % 7 = 0 as gift,
  case when hash(i, 11) % 8 > 0 then concat_ws(' ', {WORD % 0}, {WORD % 1} || case when hash(i, 12) % 4 > 0 then ',' else '' end,
    case when hash(i, 13) % 10 = 0 then '"' || {WORD % 2} || '"' else {WORD % 2} end, {WORD % 3},
    case when hash(i, 14) % 2 = 0 then {WORD % 4} end, case when hash(i, 15) % 3 = 0 then {WORD % 5} end) end as note
  from range({{n}}) t(i)"""
ORDER_COLUMNS = json.loads((Path(__file__).resolve().parent / "orders.schema.json").read_text())["columns"]
INPUTS["orders.csv"] = (5_000_000, f"copy ({ORDERS}) to '{{path}}' (format csv)")
INPUTS["orders.flf"] = (3_750_000, "copy (select concat(" + ", ".join(
    f"{'rpad' if column['dtype'] == 'Utf8' else 'lpad'}(coalesce({column['name']}::varchar, ''), {column['length']}, ' ')"
    for column in ORDER_COLUMNS) + f") from ({ORDERS})) to '{{path}}' (format csv, header false, quote '', delimiter '\t')")


def generate(name: str, scale: float) -> None:
    if Path(name).exists():
        return
    if name == "small":
        split_ledger(scale)
    elif name == "narrow.json":
        Path("partial").write_text(json.dumps({"name": "narrow", "columns": [
            {"name": f"c{k}", "offset": 4 * k, "length": 4, "dtype": "Int32", "is_nullable": False}
            for k in range(NARROW_COLUMNS)]}))
    else:
        rows, sql = INPUTS[name]
        duckdb.execute(sql.format(n=int(rows * scale), path="partial"))
    os.rename("partial", name)


def split_ledger(scale: float) -> None:
    generate("ledger.flf", scale)
    os.mkdir("partial")
    with open("ledger.flf", "rb") as ledger:
        for number in range(SMALL_FILES):
            lines = (next(ledger) for _ in range(int(LEDGER_ROWS * scale) // SMALL_FILES))
            Path(f"partial/{number:05}.flf").write_bytes(b"".join(lines))


def size_of(name: str) -> int:
    path = Path(name)
    return sum(file.stat().st_size for file in path.iterdir()) if path.is_dir() else path.stat().st_size
