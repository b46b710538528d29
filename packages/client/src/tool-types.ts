import type { ToolTypes } from '@vayl/runtime';

/** The same shape with no named type in it. The `as` unlinks a property from its declaration, and boxing a union from its name. */
type Spelled<T> = (T extends readonly unknown[]
  ? [Spelled<T[number]>[]]
  : T extends object
    ? [{ [Key in keyof T as `${Key & string}`]: Spelled<T[Key]> }]
    : [T])[0];

// The compiler writes an inferred type out in full, so the published declarations need none of the server's packages.
const tools = (<T>() => undefined as unknown as Spelled<T>)<ToolTypes>();

export type ToolName = keyof typeof tools;
export type ToolArguments<Name extends ToolName> = (typeof tools)[Name]['args'];
export type ToolData<Name extends ToolName> = (typeof tools)[Name]['data'];
