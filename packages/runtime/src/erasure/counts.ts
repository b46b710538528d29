import type { Counts } from '@vayl/db';

/** As in "3 facts", for a reply or an audit entry. */
export function tallied(counts: Counts): string[] {
  return Object.entries(counts).map(([kind, count]) => {
    const plural = kind.replaceAll('_', ' ');
    return `${count} ${count === 1 ? plural.replace(/ies$/, 'y').replace(/s$/, '') : plural}`;
  });
}

/** Replies count facts as records. This is the rest, as a line of its own. */
export function besidesFacts({ facts: _, ...others }: Counts): string | null {
  const rest = tallied(others);
  return rest.length > 0 ? `Also removed or blanked: ${rest.join(', ')}.` : null;
}
