export type Path = (string | number)[];

/** A kind of settings file. Both functions throw with the reason, and the line where there is one. */
export interface Format {
  read(text: string): unknown;
  /** The text with one value changed, and all else as it was. */
  set(text: string, path: Path, value: unknown): string;
}

export function valueAt(document: unknown, path: Path): unknown {
  return path.reduce((value, step) => (value as Record<string, unknown> | undefined)?.[step], document);
}

/** A document that holds only this value. */
export function nested(path: Path, value: unknown): unknown {
  return path.reduceRight((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value);
}
