import path from 'node:path'

/** A file that ships with OpsPilot. Bundled code cannot tell where that is, so the program's entry says. */
export function packagePath(...segments: string[]): string {
  return path.join(
    /* turbopackIgnore: true */ process.env.OPSPILOT_PACKAGE_ROOT ?? process.cwd(),
    ...segments,
  )
}
