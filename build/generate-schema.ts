import { writeFileSync } from 'node:fs';
import { projectJsonSchema } from '../shared/project/schema';

writeFileSync('docs/patchwindow.schema.json', `${JSON.stringify(projectJsonSchema(), null, 2)}\n`);
