import { useState, type ReactElement } from 'react';
import { codeIn, removeFrom, setIn } from '../../../../shared/modules/design/blocks';
import {
  checkOf,
  isSameSubject,
  setCheck,
  startingTest,
  subjectsOf,
  type ValidationSubject,
} from '../../../../shared/modules/design/edit-validations';
import { subjectInWords, type Test } from '../../../../shared/modules/design/validation';
import { noChange, type Operation } from '../../../../shared/modules/tree/editor';
import type { Declaration, Module, Placed } from '../../../../shared/modules/tree/module';
import { unique } from '../../../../shared/support/collections';
import { UserError } from '../../../../shared/support/user-error';
import { quoted } from '../../../../shared/support/words';
import { choicesOf } from '../../../components/choices';
import { RemoveButton } from '../controls/buttons';
import { LiveDropdown } from '../controls/live-dropdown';
import { CodeInput, linesOf, LiveInput } from '../controls/live-input';
import { ProseInput } from '../controls/prose-input';

const kindLabels = {
  oneOf: 'is one of',
  range: 'is in a range',
  length: 'has a length',
  pattern: 'matches a pattern',
  guid: 'is a GUID',
  cidr: 'is a CIDR range',
  own: 'Custom condition',
};

function numberIn(text: string): number {
  if (!/^-?\d{1,15}(\.\d{1,15})?$/.test(text.trim()))
    throw new UserError(`${quoted(text)} is not a number. Write one like 10 or 0.5.`);
  return Number(text);
}

interface TestProps {
  readonly label: string;
  readonly test: Test;
  readonly isNumber: boolean;
  readonly write: (test: Test) => Operation;
}

function TestFields({ label, test, isNumber, write }: TestProps): ReactElement | null {
  if (test.kind === 'oneOf') {
    const valuesIn = (text: string): (string | number)[] =>
      unique(linesOf(text).map((line) => (isNumber ? numberIn(line) : line)));
    return (
      <LiveInput
        label={`${label} values`}
        lines={2}
        placeholder="One value on each line"
        value={test.values.join('\n')}
        write={(text) => write({ ...test, values: valuesIn(text) })}
      />
    );
  }
  if (test.kind === 'pattern')
    return (
      <LiveInput
        isCode
        label={`${label} pattern`}
        value={test.pattern}
        write={(pattern) => write({ ...test, pattern })}
      />
    );
  if (test.kind !== 'range' && test.kind !== 'length') return null;
  const bound = (key: 'min' | 'max', word: string): ReactElement => (
    <LiveInput
      label={`${label} ${word}`}
      placeholder="No limit"
      value={String(test[key] ?? '')}
      write={(text) => write({ ...test, [key]: text.trim() ? numberIn(text) : null })}
    />
  );
  return (
    <div className="row bounds">
      <span className="muted">from</span> {bound('min', 'lowest')} <span className="muted">to</span>{' '}
      {bound('max', 'highest')}
    </div>
  );
}

interface Props {
  readonly module: Module;
  readonly variable: Declaration;
  readonly validation: Placed;
  readonly index: number;
}

export function ValidationForm({ module, variable, validation, index }: Props): ReactElement {
  const label = `Validation ${index + 1}`;
  const [wantsCode, setWantsCode] = useState(false);
  const subjects = subjectsOf(variable);
  const read = checkOf(variable, validation);
  const subject = read
    ? subjects.find((each) => isSameSubject(each, read) && each.tests.includes(read.test.kind))
    : undefined;
  const check = wantsCode || !subject ? undefined : read;
  const target = subject ?? subjects[0];
  const build = (on: ValidationSubject | undefined, kind: Test['kind'] | 'own' | undefined): Operation => {
    if (!on || !kind || kind === 'own' || (on === subject && kind === read?.test.kind)) return noChange;
    return setCheck(module.folder, variable.name, index, {
      ...on,
      test: read?.test.kind === kind ? read.test : startingTest(kind),
    });
  };
  const aim = (position: number): Operation => {
    const on = subjects[position];
    return build(on, on?.tests.find((each) => each === read?.test.kind) ?? on?.tests[0]);
  };
  return (
    <div className="item-card" role="group" aria-label={label}>
      <div className="row wrap validation-heading">
        {check && subject && (
          <LiveDropdown
            label={`${label} subject`}
            choices={subjects.map((each, value) => ({ value, label: subjectInWords(each.subject) }))}
            value={subjects.indexOf(subject)}
            write={aim}
          />
        )}
        <LiveDropdown
          label={`${label} kind`}
          choices={choicesOf([...(target?.tests ?? []), 'own' as const], (kind) => kindLabels[kind])}
          value={check?.test.kind ?? 'own'}
          write={(kind) => build(target, kind)}
          onPick={(kind) => setWantsCode(kind === 'own')}
        />
      </div>
      {check && subject ? (
        <TestFields
          label={label}
          test={check.test}
          isNumber={
            check.test.kind === 'oneOf' && check.test.values.length > 0
              ? typeof check.test.values[0] === 'number'
              : subject.kind === 'number'
          }
          write={(test) => setCheck(module.folder, variable.name, index, { ...check, test })}
        />
      ) : (
        <CodeInput
          label={`${label} condition`}
          lines={2}
          isRequired
          code={codeIn(validation, 'condition')}
          write={(code) => setIn(validation, 'condition', code)}
          onFocus={() => setWantsCode(true)}
        />
      )}
      <div className="labelled">
        Error message
        <ProseInput
          label={`${label} message`}
          isRequired
          code={codeIn(validation, 'error_message')}
          write={(code) => setIn(validation, 'error_message', code)}
        />
      </div>
      <div className="item-remove">
        <RemoveButton what={label} remove={() => removeFrom(validation.file, validation.block)} />
      </div>
    </div>
  );
}
