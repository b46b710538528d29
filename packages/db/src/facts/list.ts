import type { Fact, Metadata } from '@vayl/memory';
import { desc, gt, isNull, sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import { facts, postings } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { metadataTokens } from './hashes.ts';
import { factColumns, inSpace, openFacts } from './row.ts';

export interface Page {
  /** Only facts with a higher id. */
  after: number;
  limit: number;
  filter?: Metadata | undefined;
}

type PageParams = Params<{ space: string; after: number; limit: number; tokens: string[] }>;

const live = statement((db, p: PageParams) =>
  db
    .select(factColumns)
    .from(facts)
    .where(inSpace(p, isNull(facts.retiredAt), gt(facts.id, p.after)))
    .orderBy(facts.id)
    .limit(p.limit),
);

const liveWithTokens = statement((db, p: PageParams) =>
  db
    .select(factColumns)
    .from(postings)
    .innerJoin(facts, inSpace(p, sql`${facts.id} = ${postings.fact} and ${facts.tokens} @> ${p.tokens}::bigint[]`))
    .where(sql`${postings.tenant} = ${p.tenant} and ${postings.token} = (${p.tokens}::bigint[])[1]
      and ${postings.space} = ${p.space} and ${postings.live} and ${postings.fact} > ${p.after}`)
    .orderBy(postings.fact)
    .limit(p.limit),
);

/** Active and flagged facts, oldest first. */
export function listLiveFacts(space: OpenSpace, { after, limit, filter = {} }: Page): Promise<Fact[]> {
  const tokens = metadataTokens(space.tx.tenant.keys, filter);
  const query = tokens.length > 0 ? liveWithTokens : live;
  return openFacts(space, query(space.tx, { space: space.ref.id, after, limit, tokens }));
}

const retired = statement((db, p: Params<{ space: string; limit: number; tokens: string[] }>) =>
  db
    .select(factColumns)
    .from(facts)
    .where(
      inSpace(
        p,
        sql`${facts.retiredAt} is not null and not ${facts.removal} and ${facts.flag} is null and ${facts.tokens} @> ${p.tokens}::bigint[]`,
      ),
    )
    .orderBy(desc(facts.retiredAt))
    .limit(p.limit),
);

/** Facts that once held, the most recently retired first. */
export function listRetiredFacts(space: OpenSpace, limit: number, filter: Metadata = {}): Promise<Fact[]> {
  const tokens = metadataTokens(space.tx.tenant.keys, filter);
  return openFacts(space, retired(space.tx, { space: space.ref.id, limit, tokens }));
}

const waiting = statement((db, p: Params<{ space: string; after: number; limit: number }>) =>
  db
    .select(factColumns)
    .from(facts)
    .where(inSpace(p, sql`${facts.status} = 'FLAGGED_CONFLICT'`, gt(facts.id, p.after)))
    .orderBy(facts.id)
    .limit(p.limit),
);

/** Flagged facts, oldest first. */
export function listWaitingFacts(space: OpenSpace, { after, limit }: Page): Promise<Fact[]> {
  return openFacts(space, waiting(space.tx, { space: space.ref.id, after, limit }));
}
