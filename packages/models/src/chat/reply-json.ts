/** The object in a reply that may open with thinking and wrap its answer in a fence or prose. Undefined if none. */
export function replyJson(text: string): unknown {
  return parse(text) ?? parse(outerObject(fenced(afterThinking(text))));
}

/** Some chat templates open the thinking block themselves, so only its end is certain to be in the reply. */
function afterThinking(text: string): string {
  const end = /<\/think(?:ing)?>/.exec(text);
  if (end) return text.slice(end.index + end[0].length);
  return /^\s*<think/.test(text) ? '' : text;
}

function fenced(text: string): string {
  // A line cannot start inside a JSON string, so backticks in a value are not taken for a fence.
  return [...text.matchAll(/^```\w*\s*$([\s\S]*?)^```/gm)].at(-1)?.[1] ?? text;
}

function outerObject(text: string): string {
  return text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
