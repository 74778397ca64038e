import { isJsonList, type Json } from '../../support/json';
import { refuse } from '../../support/user-error';
import { quoted } from '../../support/words';
import { child, itemsOf, jsonOf, textAt, type TemplateValue } from './value';

const spelling = (json: Json | undefined): string => String(JSON.stringify(json)).toLowerCase();

function converted(json: Json, declaration: TemplateValue): Json {
  const type = textAt(declaration, 'type')?.toLowerCase();
  if (type === 'string' && typeof json === 'number') return String(json);
  return type === 'int' && typeof json === 'string' && /^-?\d+$/.test(json) ? Number(json) : json;
}

/** A parameter's value that takes only the edits that its declaration allows, since Azure would refuse the rest. */
export function constrained(value: TemplateValue, name: string, declaration: TemplateValue): TemplateValue {
  function check(json: Json): Json {
    const allowed = child(declaration, 'allowedValues');
    const spellings = itemsOf(allowed).map((item) => spelling(jsonOf(item)));
    const stray = (isJsonList(json) ? json : [json]).find((item) => !spellings.includes(spelling(item)));
    if (allowed && stray !== undefined && !spellings.includes(spelling(json)))
      refuse(allowed.place(), `The parameter ${quoted(name)} does not allow ${JSON.stringify(stray)}.`);
    const [least, most] = ['minValue', 'maxValue'].map((key) => Number(child(declaration, key)?.content()));
    if (typeof json === 'number' && (json < Number(least) || json > Number(most)))
      refuse(declaration.place(), `${json} is outside the range of the parameter ${quoted(name)}.`);
    return json;
  }
  return {
    ...value,
    write: (editor, json) => value.write(editor, check(converted(json, declaration))),
    put: (editor, key, json) =>
      value.put(editor, key, json === undefined || typeof key === 'string' ? json : check(json)),
  };
}
