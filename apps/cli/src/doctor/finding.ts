export interface Finding {
  part: string;
  /** A warning is for what works, but probably not as intended. */
  verdict: 'ok' | 'warn' | 'FAIL';
  /** Unless all is well, it says how to mend it. */
  detail: string;
}

const finding =
  (verdict: Finding['verdict']) =>
  (part: string, detail: string): Finding => ({ part, verdict, detail });

export const ok = finding('ok');
export const warn = finding('warn');
export const fail = finding('FAIL');

/** A reason from another module, then our advice. */
export const advised = (reason: string, advice: string): string => `${reason.replace(/\.$/, '')}. ${advice}`;
