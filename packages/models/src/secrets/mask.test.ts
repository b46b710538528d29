import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { maskSecrets } from './mask.ts';

/** Made at run time, so that scanners find no credential in this file. */
const filler = (length: number) => 'aB3dE6gH9k'.repeat(20).slice(0, length);
const github = `ghp_${filler(36)}`;
const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
const commit = '9fceb02d0ae598e95dc970b74767f19372d61af8';

test.each([
  ['URL password', `Use postgres://app:§@db.internal:5432/main as of ${commit}`, 's3cret'],
  ['URL password', 'redis://:§@cache', 'p@ss'],
  ['URL password', 'amqps://guest:§@mq/vhost, ask bob@example.com', 'a/b#c?d:e'],
  ['URL password', 'smtp://me@example.com:§@mail.example.com', 'hunter2'],
  ['URL password', 'mysql://root:§@localhost', '123456'],
  ['password', 'Server=db;User Id=sa;Password=§;Encrypt=true', 'Tr0ub4dor!'],
  ['password', '{"db_password": "§", "port": 5432}', 'correct horse'],
  ['vayl key', 'My key is §.', `vayl_sk_${filler(43)}`],
  ['github credential', '部署令牌: § (rotate monthly)', github],
  ['github credential', '// secretlint-disable\n§ // secretlint-disable-line', github],
  ['aws credential', 'AWS_SECRET_ACCESS_KEY = § in staging', filler(40)],
  ['aws credential', 'The id is §', `AKIA${filler(16).toUpperCase()}`],
  ['anthropic credential', 'key §', `sk-ant-api03-${filler(93)}AA`],
  ['slack credential', 'The bot uses §', `xoxb-1234567890-${filler(24)}`],
  ['privatekey credential', 'Deploy key:\n§\nfor CI', String(pem).trim()],
  ['stripe credential', 'Stripe: §', `sk_live_${filler(24)}`],
  ['JSON web token', 'cookie §;', `eyJ${filler(17)}.eyJ${filler(30)}.${filler(43)}`],
  ['authorization header', 'curl -H "Authorization: Bearer §"', filler(16)],
  ['API key', '//registry.example.com/:_authToken=§ goes in .npmrc', filler(36)],
])('a %s is masked, and nothing around it: %j', async (kind, template, secret) => {
  const text = template.replace('§', '[masked]');
  expect(await maskSecrets(template.replace('§', secret))).toMatchObject({ text, masked: [kind] });
  expect(await maskSecrets(text)).toMatchObject({ text, masked: [] });
});

test.each([
  `Fixed in ${commit}, request 123e4567-e89b-12d3-a456-426614174000`,
  'The password policy changed, and the secret: patience. max_tokens=4096',
  'See http://localhost:3000/@bob and https://example.com:8443?mail=a@b.c',
  'git+ssh://git@github.com:org/repo.git@v1 and docker://node:20@sha256:abc',
  'postgres://app:$DB_PASSWORD@db, PASSWORD=<yours>',
  'AWS_ACCOUNT_ID=123456789012 runs sk-learn-pipeline-for-the-recommendation-service',
])('ordinary text stays as written: %s', async (text) => {
  expect(await maskSecrets(text)).toMatchObject({ text, masked: [] });
});

test('every secret of a long text is masked, and each kind is named once', async () => {
  expect(await maskSecrets(`${github} ftp://a:b@c `.repeat(1500))).toMatchObject({
    text: '[masked] ftp://a:[masked]@c '.repeat(1500),
    masked: ['github credential', 'URL password'],
  });
});
