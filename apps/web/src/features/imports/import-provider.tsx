import { api, pluralise } from '@parapet/core';
import { FileUp } from 'lucide-react';
import {
  createContext,
  use,
  useCallback,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { Dialog } from '../../ui/modal';
import { OrganisationChoice } from '../../ui/organisation-choice';
import { toast } from '../../ui/toast';
import { useMay, useViewer } from '../../ui/viewer';
import { ImportTray } from './import-tray';
import styles from './imports.module.css';
import { useFileDrop } from './use-file-drop';
import { useUploads } from './use-uploads';

const ChooseFilesContext = createContext<(as?: string) => void>(() => {});

/** Opens the file picker; what is picked is imported, in a format if one is given. */
export function useChooseFiles(): (as?: string) => void {
  return use(ChooseFilesContext);
}

function refuse(): void {
  toast({
    title: 'Nothing was imported',
    description: 'Your role cannot import files.',
    destructive: true,
  });
}

/** Imports files that are picked or dropped on any page, and shows how they are doing. */
export function ImportProvider({ children }: { children: ReactNode }): ReactElement {
  const allowed = useMay()(api.imports.create);
  const { identity, seesAll } = useViewer();
  const uploads = useUploads();
  const [unassigned, setUnassigned] = useState<{ files: File[]; as?: string }>();
  const { add: send } = uploads;
  const add = useCallback(
    (files: File[], as?: string) =>
      seesAll ? setUnassigned({ files, as }) : send(files, undefined, { as }),
    [seesAll, send],
  );
  const dragging = useFileDrop(allowed ? add : refuse);
  const picker = useRef<HTMLInputElement>(null);
  const pickedAs = useRef<string>(undefined);
  const choose = useCallback((as?: string) => {
    pickedAs.current = as;
    picker.current?.click();
  }, []);

  return (
    <ChooseFilesContext value={choose}>
      {children}
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          add([...(target.files ?? [])], pickedAs.current);
          target.value = '';
        }}
      />
      {dragging && allowed && (
        <div className={styles.dropZone}>
          <FileUp />
          <strong>Drop to import{!seesAll && ` into ${identity.organisation.name}`}</strong>
          <p>Logs, captures, rules, indicator lists, suspect files and memory dumps</p>
        </div>
      )}
      {unassigned && unassigned.files.length > 0 && (
        <Dialog
          title={`Import ${pluralise(unassigned.files.length, 'file')}`}
          onClose={() => setUnassigned(undefined)}
        >
          <OrganisationChoice
            needs={api.imports.create}
            onChoose={({ id }) => {
              send(unassigned.files, id, { as: unassigned.as });
              setUnassigned(undefined);
            }}
          />
        </Dialog>
      )}
      <ImportTray {...uploads} />
    </ChooseFilesContext>
  );
}
