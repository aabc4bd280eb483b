/** Why a form was turned down, with what was typed into it, since React empties a form that it has sent. */
export interface Refused {
  message: string
  name: string
  email: string
}

/** In the shape that `useActionState` takes, so that the form works before its scripts have loaded. */
export type EntranceAction = (last: Refused | null, form: FormData) => Promise<Refused>
