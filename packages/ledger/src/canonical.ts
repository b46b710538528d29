import canonicalize from 'canonicalize';

/** The RFC 8785 form of a JSON value: the bytes that are hashed, MACed and signed. */
export function canonicalBytes(value: unknown): Buffer {
  return Buffer.from((canonicalize as unknown as (value: unknown) => string)(value));
}
