import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { Finding } from './finding.ts';

/** The first lets a comment switch scanning off. The others report a whole URL, where only the password should go. */
const LEFT_OUT = ['filter-comments', 'basicauth', 'database-connection-string'];
const NOT_SECRETS = ['AWSAccountID'];

const scanners = rules
  .map((rule) => ({ rule, name: rule.meta.id.replace('@secretlint/secretlint-rule-', '') }))
  .filter(({ name }) => !LEFT_OUT.includes(name));

/** Runs the rules directly: the profiler in `@secretlint/core` keeps entries for every call until the process ends. */
export async function findVendorSecrets(text: string): Promise<Finding[]> {
  const source = { content: text, filePath: 'message.txt', ext: '.txt' } as SecretLintSourceCode;
  const findings: Finding[] = [];
  for (const { rule, name } of scanners) {
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (id, data) => ({ message: '', messageId: String(id), data }),
      ignore() {},
      report({ message, range: [from, to] }) {
        if (NOT_SECRETS.includes(message.messageId)) return;
        // Some ranges have the secret's length but start at the label before it. The message's data holds the secret.
        const secret = Object.values(message.data ?? {}).find((value) => String(value).length === to - from);
        const start = Math.max(from, secret ? text.indexOf(String(secret), from) : from);
        findings.push({ kind: `${name} credential`, start, end: start + to - from });
      },
    };
    await rule.create(context, { enableIDScanRule: true }).file?.(source);
  }
  return findings;
}
