import { Button } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import { codeIn, removeFrom, type BlockHolder } from '../../../../shared/modules/design/blocks';
import type { Operation } from '../../../../shared/modules/tree/editor';
import {
  descriptionOf,
  isRequired,
  metaArguments,
  named,
  type Declaration,
  type Module,
} from '../../../../shared/modules/tree/module';
import { counted } from '../../../../shared/support/words';
import { argumentOf, attributesOf, isTrue } from '../../../../shared/syntax/hcl/query';
import { Note } from '../../../components/note';
import { change } from '../../../store/edit/modules';
import { ValueEditor } from '../controls/value-editor';
import { VerdictNote, verdictOn } from '../controls/verdict';

const mostShownAtFirst = 8;

interface Props {
  /** Whose variables are being given values. */
  readonly module: Module;
  /** A call of it, or a file of values. */
  readonly holder: BlockHolder;
  readonly write: (name: string, code: string | undefined) => Operation;
  readonly suggestions?: readonly string[];
  /** A control ahead of each value. */
  readonly sourceOf?: (variable: Declaration) => ReactNode;
}

/** A form made from a module's variables. Their types and validations are checked while typing. */
export function InputsForm({ module, holder, write, suggestions, sourceOf }: Props): ReactElement {
  const inputs = attributesOf(holder.block).filter(
    ({ name }) => holder.block.kind === 'file' || !metaArguments.has(name),
  );
  const given = new Map(inputs.map(({ name, value }) => [name, value]));
  const [showsAll, setShowsAll] = useState(module.variables.length <= mostShownAtFirst);
  // A row stays when its value is removed, so that the form does not jump under the cursor.
  const [setAtFirst] = useState(() => new Set(given.keys()));
  const shown = module.variables
    .filter(
      (variable) =>
        showsAll || isRequired(variable) || given.has(variable.name) || setAtFirst.has(variable.name),
    )
    .toSorted((a, b) => Number(isRequired(b)) - Number(isRequired(a)));
  const strangers = module.isComplete ? inputs.filter(({ name }) => !named(module.variables, name)) : [];
  return (
    <>
      {shown.map((variable) => {
        const { name } = variable;
        const isSecret = isTrue(argumentOf(variable.block, 'sensitive'));
        const code = codeIn(holder, name);
        const verdict = verdictOn(module, name, given);
        const isLiteral = code !== undefined && !/\b(var|local|module|data|each)\./.test(code);
        return (
          <div key={name} className="stack tight input-row" role="group" aria-label={`Input ${name}`}>
            <div className="row">
              <code className="spacer wrapping">{name}</code>
              {sourceOf?.(variable)}
            </div>
            <span className="hint clamped" title={descriptionOf(variable)}>
              {descriptionOf(variable)}
            </span>
            <ValueEditor
              label={name}
              type={codeIn(variable, 'type')}
              code={code}
              suggestions={suggestions}
              placeholder={codeIn(variable, 'default')?.replace(/\s+/g, ' ') ?? 'Required'}
              write={(value) => write(name, value)}
            />
            <VerdictNote verdict={verdict} isAsked={isLiteral && verdict.outcome === 'unknown'} />
            {isSecret && isLiteral && (
              <Note severity="warning">This is a secret, and would be saved as plain text.</Note>
            )}
          </div>
        );
      })}
      {shown.length < module.variables.length && (
        <Button size="small" className="add-button" onClick={() => setShowsAll(true)}>
          Show {counted(module.variables.length - shown.length, 'optional input')}
        </Button>
      )}
      {strangers.map((input) => (
        <Note
          key={input.name}
          severity="warning"
          actions={
            <Button size="small" onClick={() => change(() => removeFrom(holder.file, input))}>
              Remove it
            </Button>
          }
        >
          {module.name} has no variable {input.name}.
        </Note>
      ))}
    </>
  );
}
