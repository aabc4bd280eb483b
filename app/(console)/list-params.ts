export interface ListPageProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>
}

/** The named filters and the cursor, where the URL gives them a value. Of several, the first counts. */
export async function listParams(
  { searchParams }: ListPageProps,
  filters: string[],
): Promise<Record<string, string>> {
  const given = await searchParams
  return Object.fromEntries(
    [...filters, 'cursor'].flatMap((name) => {
      const [value] = [given[name]].flat()
      return value ? [[name, value]] : []
    }),
  )
}
