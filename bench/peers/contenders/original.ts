import { randomBytes } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { overRest } from '../../load/clients.ts';
import type { Contender } from '../contender.ts';
import { bulkRequest } from '../model/sentences.ts';
import { exec, launch } from '../processes.ts';
import { install, peerEnvironment } from '../python.ts';
import { chatSettings, embedderSettings, vaylOperations } from './vayl-interface.ts';

const PACKAGE = 'vayl-mcp[server,postgres,pooled]==0.10.0';
const ISSUE_KEY = fileURLToPath(new URL('original_key.py', import.meta.url));

export const original: Contender = {
  name: 'original',
  side: 'peer',
  about: `The original Vayl, \`${PACKAGE}\`, over REST. It has no bulk path, so the model gives it 100 facts for each message of the fill.`,
  async start(rig) {
    const bin = await install(rig.scratch, 'original', [PACKAGE, 'fastmcp==4.2.12']);
    const env = {
      ...peerEnvironment(rig, bin),
      ...chatSettings(`${rig.model}/original/v1`),
      ...embedderSettings(`${rig.model}/original/v1`),
      VAYL_DATABASE_URL: rig.database,
      VAYL_KEY: randomBytes(32).toString('hex'),
      VAYL_RATE_PER_MIN: '0',
    };
    const { stdout } = await exec(`${bin}/python`, [ISSUE_KEY], { env, cwd: rig.home });
    const server = await launch(rig.home, (port) => ({
      command: [`${bin}/vayl-server`],
      env: { ...env, VAYL_HOST: '127.0.0.1', VAYL_PORT: port },
      ready: '/readyz',
    }));
    const call = overRest(server.url, /vayl_sk_\S+/.exec(stdout)?.[0] ?? '');
    return {
      ...server,
      ...vaylOperations(call),
      async fill(user_id, from, count) {
        // It keeps the message with each fact, so a message of 100 statements would bloat every one of them.
        const reply = await call('remember', { user_id, text: bulkRequest(from, count) });
        if (reply.split('[ADD]').length !== count + 1) throw new Error(`not all stored: ${reply.slice(0, 200)}`);
      },
    };
  },
};
