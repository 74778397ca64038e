import { readFileSync, writeFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { readTypeTable } from '../shared/modules/azapi/type-table';
import { combineTables, isBuiltIn } from './built-in-types';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the generated folder of Azure/bicep-types-az.');

const tables = globSync('**/microsoft.{maintenance,automation,app}/*/types.json', {
  cwd: folder,
  absolute: true,
})
  .sort()
  .map((path) => readTypeTable(readFileSync(path, 'utf8'), path));
if (tables.length === 0) throw new Error(`${folder} holds none of the types.`);

const { resources, shapes } = combineTables(tables, isBuiltIn);
const shapeLines = shapes.map((shape) => JSON.stringify(shape)).join(',\n');
writeFileSync(
  'shared/modules/azapi/built-in-types.json',
  `{"resources":${JSON.stringify(resources, null, 1)},\n"shapes":[\n${shapeLines}\n]}\n`,
);
