import { type Finding, MASK } from './finding.ts';

/**
 * What the rule set lacks. A pattern's first group, if it has one, is the secret part. To stay linear, each
 * starts at a fixed word, and no unbounded run that can fail may pass over the start of another match.
 */
const PATTERNS: [kind: string, pattern: RegExp][] = [
  ['vayl key', /vayl_sk_[\w-]{20,}/dg],
  ['stripe credential', /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9+/=]{20,}/dg],
  ['google credential', /\bAIza[\w-]{35}/dg],
  ['API key', /(?<![\w-])sk-(?=[\w-]*[A-Z])(?=[\w-]*\d)[\w-]{32,}/dg],
  ['JSON web token', /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/dg],
  ['authorization header', /\bauthorization["']?: ?["']?(?:bearer|basic|token) ([\w+/=.~-]{16,})/dgi],
  // People paste passwords unescaped, so one may hold `/` or `@`. Digits that end the authority are a port.
  ['URL password', /:\/\/[^\s:/?#@[]*:(?!\d+[/?#,)"'])((?:(?!:\/\/)[^\s@])+(?:@[^\s@/?#,"']*(?=@))*)@(?!sha256:)/dg],
  ['URL password', /:\/\/[^\s:/?#@]+@[^\s:/?#@]+:(?!\d+[?#,)"'])([^\s@/]+)@/dg],
  ['password', /pass(?:word|wd|phrase)(?:": ?| ?= ?)"([^"\n]{1,256})"/dgi],
  ['password', /pass(?:word|wd|phrase)(?:': ?| ?= ?)'([^'\n]{1,256})'/dgi],
  ['password', /pass(?:word|wd|phrase)=([^\s"';&=][^\s"';&]*)/dgi],
  [
    'API key',
    /(?:(?:api|access|secret)[_-]?key|secret|(?:auth|access|_)token)["']? ?[=:] ?["']?(?=[a-z_+/-]{0,64}\d)([\w+/-]{20,}=*)/dgi,
  ],
];

/** Stands for a secret without being one: `$NAME`, `${name}`, `{{name}}`, `<name>`, `****`. */
const PLACEHOLDER = /^(?:\$[A-Z_]+|\$?\{.*\}|<.*>|\*+)$/;

export function findPatternSecrets(text: string): Finding[] {
  const findings: Finding[] = [];
  for (const [kind, pattern] of PATTERNS) {
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
      const secret = text.slice(start, end);
      if (secret !== MASK && !PLACEHOLDER.test(secret)) findings.push({ kind, start, end });
    }
  }
  return findings;
}
