import { Combobox, Option } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { formatOffset } from '../../../../shared/time/format';
import { offsetAt } from '../../../../shared/time/zone';
import { findZone, zoneChoices, zoneNamed, type ZoneChoice } from '../../../../shared/time/zone-names';
import { viewerZone } from '../../../store/derived';
import { useUi } from '../../../store/ui';

const mostShown = 60;

function search(query: string, current: string): ZoneChoice[] {
  const words = query
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean);
  const likely = new Set(words.length > 0 ? [findZone(query)?.name] : [current, viewerZone.name, 'UTC']);
  const rank = ({ name, city }: ZoneChoice): number =>
    likely.has(name) ? 0 : city.toLowerCase().startsWith(words.join(' ')) ? 1 : 2;
  return zoneChoices
    .filter(({ name, windows }) => words.every((word) => `${name} ${windows}`.toLowerCase().includes(word)))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, mostShown);
}

export function ZonePicker({
  value,
  onChange,
}: {
  readonly value: string;
  readonly onChange: (name: string) => void;
}): ReactElement {
  const now = useUi((state) => state.now);
  const [query, setQuery] = useState<string | null>(null);
  const [isOpen, setOpen] = useState(false);
  const choices = search(query ?? '', value);
  return (
    <Combobox
      aria-label="Time zone"
      placeholder="City, IANA or Windows name"
      freeform
      open={isOpen}
      onOpenChange={(_, { open }) => setOpen(open)}
      positioning={{ autoSize: 'width' }}
      listbox={{ className: 'zone-list' }}
      value={query ?? value}
      selectedOptions={[value]}
      onFocus={(event) => event.target.select()}
      onChange={(event) => {
        setQuery(event.target.value);
        setOpen(true);
      }}
      onBlur={() => {
        // A whole name that was typed or pasted counts as chosen.
        const typed = findZone(query ?? '');
        if (typed && typed.name !== value) onChange(typed.name);
        setQuery(null);
      }}
      onKeyDown={(event) => {
        const [first] = choices;
        const hasHighlight = event.currentTarget.getAttribute('aria-activedescendant');
        if (event.key !== 'Enter' || query === null || !first || hasHighlight) return;
        onChange(first.name);
        setQuery(null);
      }}
      onOptionSelect={(_, { optionValue }) => {
        if (!optionValue) return;
        onChange(optionValue);
        setQuery(null);
      }}
    >
      {choices.map(({ name, windows }) => (
        <Option key={name} value={name} text={name}>
          <span className="zone-option">
            {name}
            <span className="muted small">
              UTC{formatOffset(offsetAt(zoneNamed(name), now))} · {windows}
            </span>
          </span>
        </Option>
      ))}
      {choices.length === 0 && <Option disabled>No zone matches. Try the nearest large city.</Option>}
    </Combobox>
  );
}
