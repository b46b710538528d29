import { expect, onTestFinished, test, vi } from 'vitest';
import { PATIENTLY } from '../support/patience.ts';
import { startScriptedModel, wordVector } from '../support/scripted-model.ts';
import { newDatabase, serverOn } from './deployment.ts';
import { metric } from './metric.ts';

const FACTS = 80;
const facts = Array.from({ length: FACTS }, (_, i) => ({ subject: `shelf${i}_tool`, value: `gadget${i}` }));

test.each([384, 768])(
  'a change to a model of %i dimensions is resumed after a kill, and recall works throughout',
  async (size) => {
    const [model, database] = await Promise.all([startScriptedModel(), newDatabase()]);
    onTestFinished(model.close);
    const using = (name: string) => ({
      ...database.env,
      VAYL_EMBEDDER: 'remote',
      EMBED_BASE_URL: model.openaiUrl,
      EMBED_MODEL: name,
    });
    const byModel = async () =>
      (await database.admin('select count(*)::int from vayl.vectors group by model order by 1')).map(
        (row) => row.count,
      );

    const before = await serverOn(using('old'));
    await before.operator.data('remember', { facts });
    await before.stop();

    let batches = 0;
    const vectors = (texts: string[]) => ({ vectors: texts.map((text) => wordVector(text, size).reverse()) });
    model.script = ({ texts }) => (texts.length > 1 && ++batches > 1 ? new Promise(() => {}) : vectors(texts));
    const interrupted = await serverOn(using('new'), before.key);
    await vi.waitFor(() => expect(batches).toBe(2), PATIENTLY);
    expect(await byModel()).toHaveLength(2);
    for (const i of [0, FACTS - 1]) {
      expect(await interrupted.operator.text('recall', { question: `shelf${i} tool` })).toContain(`gadget${i}`);
    }
    expect(await metric(interrupted.url, 'vayl_sweep_backlog{sweep="embedding"}')).toBeGreaterThan(0);
    await interrupted.stop('SIGKILL');

    // The batch in flight is claimed for a few seconds more.
    await vi.waitFor(
      async () => expect(await database.admin('select from vayl.vectors where retry_at > now()')).toEqual([]),
      PATIENTLY,
    );
    model.script = ({ texts }) => vectors(texts);
    const after = await serverOn(using('new'), before.key);
    await vi.waitFor(async () => expect(await byModel()).toEqual([FACTS]), PATIENTLY);
    expect(await after.operator.text('recall', { question: 'shelf7 tool' })).toContain('gadget7');
  },
);
