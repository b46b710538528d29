/** A line of one of our own replies: a fact with its id, a change with its action, or a step of a history. */
const FACT_LINE =
  / {2}\(#\d+(?:, #\d+)*\)|^Note \(#\d+\)|\[(?:ADD|SUPERSEDED?|REFINE|COEXIST|DEDUP|RETRACT|ARCHIVE|ACTIVE|HISTORICAL)\]/;
/** The same, once its white space has been collapsed. A reference such as "fixed the bug (#12)" has no equation. */
const TAGGED = /\(#\d+\)|\(history\)/;
const HEADING =
  /^(?:Closest facts:|Critical, whatever the question:|History for '|Retracted \(retained|I don't know(?:: nothing in memory|\.?$)|No durable fact|\(no memories yet\))/;
const PROVENANCE = 'Based on these facts:';

/** Takes our own replies out of a text. Read back in, they would revive old values. */
export function withoutReplies(text: string): string {
  const lines = text.split('\n');
  let listing = false;
  const kept = lines.filter((line, i) => {
    // The answer stands above its provenance, and the facts are listed below it.
    listing = line.includes(PROVENANCE) || (listing && /^(?:\s|[•*-] )/.test(line));
    if (listing || lines[i + 1]?.trimStart().startsWith(PROVENANCE)) return false;
    const equation = line.includes(' = ') && TAGGED.test(line);
    return !equation && !line.trimEnd().endsWith('(history)') && !FACT_LINE.test(line) && !HEADING.test(line.trim());
  });
  return kept.join('\n');
}
