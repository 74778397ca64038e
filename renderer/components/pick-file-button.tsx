import { Button, type ButtonProps } from '@fluentui/react-components';
import { useRef, type ReactElement } from 'react';
import { inMegabytes, limits } from '../../shared/support/limits';
import { readSavedList, type SavedList } from '../../shared/support/saved-list';
import { UserError } from '../../shared/support/user-error';
import { attempt } from '../store/ui';
import { bytesOfFile } from './picked-file';

interface Props extends Pick<ButtonProps, 'appearance' | 'icon'> {
  readonly label: string;
  /** File name endings, as an input takes them. */
  readonly accept: string;
  /** What it throws is shown to the user. */
  readonly onPick: (list: SavedList, fileName: string) => void;
}

export function PickFileButton({ label, accept, onPick, ...look }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const read = async (file: File): Promise<void> => {
    if (file.size > limits.fileBytes)
      throw new UserError(`${file.name} is larger than the limit of ${inMegabytes(limits.fileBytes)} MB.`);
    onPick(await readSavedList(await bytesOfFile(file), file.name), file.name);
  };
  return (
    <>
      <Button {...look} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) attempt(read(file));
          // Otherwise the same file could not be picked twice.
          target.value = '';
        }}
      />
    </>
  );
}
