/** A record with the names that `fields.ts` knows, and the line on which it begins. */
export interface Located {
  line: number;
  record: object;
}
