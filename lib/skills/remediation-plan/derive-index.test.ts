import { describe, expect, it } from 'vitest'
import { deriveIndex } from './derive-index'

const derive = (query: string, plan?: string) =>
  deriveIndex({ query, plan }, { maxIndexColumns: 4, maxStatementLength: 1000 })

describe('deriveIndex', () => {
  it.each([
    ['SELECT * FROM t WHERE c > $1 AND a = $2 ORDER BY b DESC LIMIT 5', '"t" ("a", "b" DESC, "c")'],
    ['select * from T x where x.a in (?, ?) and ? <= x.b order by x.b;', '"t" ("a", "b")'],
    ['SELECT * FROM t WHERE a IS NULL AND b BETWEEN 1 AND 2 AND c < now()', '"t" ("a", "b")'],
    ['SELECT * FROM "Shop"."Order Lines" WHERE "order" = ANY($1)', '"Shop"."Order Lines" ("order")'],
    ['SELECT * FROM t ORDER BY a DESC NULLS LAST LIMIT 1', '"t" ("a" DESC NULLS LAST)'],
    ['SELECT b, count(*) AS n FROM t WHERE a = 1 GROUP BY b ORDER BY n', '"t" ("a")'],
    ['SELECT * FROM t JOIN u ON u.id = t.u_id WHERE t.a = $1 ORDER BY u.name', '"t" ("a")'],
    ['UPDATE t SET b = 1 WHERE a = $1', '"t" ("a")'],
    ["DELETE FROM t WHERE a < now() - interval '1 day' /* job */", '"t" ("a")'],
    ['SELECT * FROM t WHERE a=1 AND b=1 AND c=1 AND d=1 AND e=1', '"t" ("a", "b", "c", "d")'],
  ])('indexes %s', (query, on) => {
    expect(derive(query)?.ddl.split(' ON ')[1]).toBe(`${on};`)
  })

  it('builds and drops without blocking writes in PostgreSQL', () => {
    expect(derive('SELECT * FROM s.t WHERE a = $1')).toMatchObject({
      ddl: 'CREATE INDEX CONCURRENTLY "idx_t_a" ON "s"."t" ("a");',
      undoDdl: 'DROP INDEX CONCURRENTLY "s"."idx_t_a";',
    })
  })

  it('writes MySQL for a MySQL digest', () => {
    expect(derive('SELECT * FROM `Orders` WHERE `a` IN (...) ORDER BY `b` LIMIT ?')).toMatchObject({
      ddl: 'CREATE INDEX `idx_Orders_a_b` ON `Orders` (`a`, `b`) ALGORITHM=INPLACE LOCK=NONE;',
      undoDdl: 'DROP INDEX `idx_Orders_a_b` ON `Orders`;',
    })
  })

  it('lets the plan choose between the tables of a join', () => {
    const query = 'SELECT * FROM t JOIN u ON u.id = t.u_id WHERE t.a = $1 AND u.b = $2'
    expect(derive(query)).toBeNull()
    expect(derive(query, 'Hash Join -> Parallel Seq Scan on public.u  (cost=0..9)')?.table).toBe('u')
  })

  it('keeps long names within the limit, and apart', () => {
    const names = ['a', 'b'].map(
      (end) => derive(`SELECT * FROM t WHERE ${'c'.repeat(60)}${end} = 1`)?.ddl.split('"')[1],
    )
    expect(names.map((name) => name?.length)).toEqual([63, 63])
    expect(names[0]).not.toBe(names[1])
  })

  it.each([
    'SELECT * FROM t',
    'SELECT * FROM t WHERE a = 1 OR b = 2 ORDER BY c',
    "SELECT * FROM t WHERE a LIKE '%x'",
    'SELECT * FROM t WHERE a = b',
    'SELECT * FROM t, u WHERE a = 1',
    'SELECT * FROM (SELECT * FROM t) x WHERE a = 1',
    'SELECT * FROM t WHERE a = 1; DROP TABLE t',
    'SELECT * FROM t WHERE "a\nb" = 1',
    'SELECT * FROM t WHERE a = ',
    `SELECT * FROM t WHERE a = '${'x'.repeat(1000)}'`,
    '',
  ])('derives nothing from statement %#', (query) => {
    expect(derive(query)).toBeNull()
  })
})
