/** The snake_case key for a subject, scope, entity or category, in any script. */
export function toKey(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/['’]s\b/gi, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}+#]+/gu, '_')
    .replace(/^_|_$/g, '');
}

/** A subject names its entity: `database` about Billing is `billing_database`. */
export function subjectKey(subject: string, entity?: string | null): string {
  const key = toKey(subject);
  const about = entity ? toKey(entity) : '';
  return about === '' || `_${key}_`.includes(`_${about}_`) ? key : `${about}_${key}`;
}

/** Two values are the same when they differ only in case, spacing or a closing full stop. */
export function valueKey(value: string): string {
  return value.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim().replace(/\.$/, '');
}

/** The key under which one fact's value meets another fact's entity. */
export function linkKey(name: string): string {
  return toKey(name).replace(/^the_/, '');
}
