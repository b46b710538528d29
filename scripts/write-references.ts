import { writeFileSync } from 'node:fs';
import { REFERENCES, referencePath, renderReference } from './references/pages.ts';

for (const page of REFERENCES) writeFileSync(referencePath(page), renderReference(page));
