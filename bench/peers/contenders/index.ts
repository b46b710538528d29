import { floor } from './floor.ts';
import { hindsight } from './hindsight.ts';
import { mem0 } from './mem0.ts';
import { original } from './original.ts';
import { byDefault, withBuiltInReader, withChatModel } from './ours.ts';

export const CONTENDERS = [withChatModel, withBuiltInReader, byDefault, floor, original, mem0, hindsight];
