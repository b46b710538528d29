/** The vector scaled to length 1, or null if it has no direction. */
export function unitVector(values: Float32Array): Float32Array | null {
  const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  return length > 0 && Number.isFinite(length) ? values.map((value) => value / length) : null;
}
