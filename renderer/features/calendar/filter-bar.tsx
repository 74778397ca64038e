import { Combobox, Option, ToggleButton } from '@fluentui/react-components';
import { useCallback, useMemo, useState, type ReactElement } from 'react';
import { machinesToFilterBy, tagsToFilterBy, type Filter } from '../../../shared/programme/filter';
import { ringIndexOf } from '../../../shared/programme/programme';
import { operatingSystems } from '../../../shared/schedule/services';
import { unique } from '../../../shared/support/collections';
import { toggled } from '../../components/choices';
import { RingMark } from '../../components/ring-mark';
import { useCalendar } from '../../store/views/calendar';
import { useCoverage, useProgramme } from '../../store/workspace/programme';
import { Legend } from './marks';

const mostOffered = 50;

interface PickerProps {
  readonly label: string;
  /** Called only once the picker has had the focus, because listing a large fleet is slow. */
  readonly listChoices: () => readonly string[];
  readonly value: string | null;
  readonly onChange: (value: string | null) => void;
}

function Picker({ label, listChoices, value, onChange }: PickerProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const [isOpen, setOpen] = useState(false);
  const [wasFocused, setFocused] = useState(false);
  const choices = useMemo(() => (wasFocused ? listChoices() : []), [wasFocused, listChoices]);
  const matches = choices.filter((choice) => choice.toLowerCase().includes(typed?.toLowerCase() ?? ''));
  return (
    <Combobox
      className="filter-picker"
      size="small"
      aria-label={label}
      placeholder={label}
      data-own-undo
      clearable
      positioning={{ autoSize: 'height', matchTargetSize: undefined }}
      value={typed ?? value ?? ''}
      selectedOptions={value === null ? [] : [value]}
      open={isOpen}
      onOpenChange={(_, { open }) => setOpen(open)}
      onChange={({ target }) => {
        setTyped(target.value);
        setOpen(true);
      }}
      onFocus={() => setFocused(true)}
      onBlur={() => setTyped(null)}
      onOptionSelect={(_, { optionValue }) => {
        onChange(optionValue ?? null);
        if (optionValue) setTyped(null);
      }}
    >
      {matches.slice(0, mostOffered).map((choice) => (
        <Option key={choice}>{choice}</Option>
      ))}
      {(matches.length === 0 || matches.length > mostOffered) && (
        <Option disabled text="">
          {matches.length === 0 ? 'None' : `Type to search all ${matches.length}`}
        </Option>
      )}
    </Combobox>
  );
}

export function FilterBar(): ReactElement {
  const programme = useProgramme();
  const coverage = useCoverage();
  const filter = useCalendar((state) => state.filter);
  const change = (changes: Partial<Filter>): void =>
    useCalendar.setState({ filter: { ...filter, ...changes } });
  const tags = useCallback(() => tagsToFilterBy(programme, coverage), [programme, coverage]);
  const machines = useCallback(() => machinesToFilterBy(coverage), [coverage]);
  const hasOthers = programme.members.some(({ schedule }) => ringIndexOf(programme, schedule) < 0);
  // A ring that was chosen stays on offer, so that a filter can always be taken off.
  const rings = unique([
    ...programme.rings,
    ...(hasOthers && programme.rings.length > 0 ? [null] : []),
    ...filter.rings,
  ]);
  return (
    <div className="calendar-filters" role="group" aria-label="Filters">
      <div className="chips">
        {rings.map((ring) => (
          <ToggleButton
            key={ring ?? ''}
            size="small"
            checked={filter.rings.includes(ring)}
            onClick={() => change({ rings: toggled(filter.rings, ring) })}
          >
            <RingMark index={programme.rings.indexOf(ring ?? '')} />
            {ring ?? 'No ring'}
          </ToggleButton>
        ))}
      </div>
      <div className="chips">
        {operatingSystems.map((os) => (
          <ToggleButton
            key={os}
            size="small"
            checked={filter.os === os}
            onClick={() => change({ os: filter.os === os ? null : os })}
          >
            {os}
          </ToggleButton>
        ))}
      </div>
      <Picker label="Tag" listChoices={tags} value={filter.tag} onChange={(tag) => change({ tag })} />
      <Picker
        label="Machine"
        listChoices={machines}
        value={filter.machine}
        onChange={(machine) => change({ machine })}
      />
      <span className="spacer" />
      <Legend />
    </div>
  );
}
