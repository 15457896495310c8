import { api } from '@parapet/core';
import { Upload } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, type ButtonProps } from '../../ui/button';
import { useMay } from '../../ui/viewer';
import { useChooseFiles } from './import-provider';

export function ImportButton(
  props: ButtonProps & { label?: string; as?: string },
): ReactElement | null {
  const { label = 'Import', as, ...button } = props;
  const chooseFiles = useChooseFiles();
  if (!useMay()(api.imports.create)) return null;
  return (
    <Button icon={Upload} aria-label={label} onClick={() => chooseFiles(as)} {...button}>
      <span data-label>{label}</span>
    </Button>
  );
}
