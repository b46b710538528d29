/** Scales the vector to length 1, in place. It is null if it has no direction. */
export function unitVector(values: Float32Array): Float32Array | null {
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] as number) ** 2;
  const length = Math.sqrt(squares);
  if (!(length > 0 && Number.isFinite(length))) return null;
  for (let i = 0; i < values.length; i++) values[i] = (values[i] as number) / length;
  return values;
}
