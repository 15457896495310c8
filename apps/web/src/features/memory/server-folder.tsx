import { NO_DUMP_FOLDER } from '@parapet/api-client';
import { useCall, useWrite } from '@parapet/api-client/react';
import { api, formatBytes } from '@parapet/core';
import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Card } from '../../ui/layout';
import { RowItem, Rows } from '../../ui/rows';
import { Empty, Loaded } from '../../ui/states';
import { Ago } from '../../ui/time';
import { toast, toastFailure } from '../../ui/toast';

function FolderFiles({ onTaken }: { onTaken: () => void }): ReactElement {
  const take = useWrite(api.memoryDumps.take);

  async function analyze(name: string): Promise<void> {
    try {
      await take.mutateAsync({ body: { name } });
      toast({ title: `Analyzing ${name}` });
      onTaken();
    } catch (error) {
      toastFailure(`Could not take ${name}`, error);
    }
  }

  return (
    <Loaded query={useCall(api.memoryDumps.folder)}>
      {({ configured, files }) => {
        if (!configured) return <Empty title="No folder" hint={NO_DUMP_FOLDER} />;
        if (files.length === 0)
          return <Empty title="The folder is empty" hint="Copy a dump into it, on the server." />;
        return (
          <Card>
            <Rows>
              {files.map(({ name, sizeBytes, modifiedAt }) => (
                <RowItem
                  key={name}
                  title={name}
                  detail={
                    <>
                      {formatBytes(sizeBytes)} · <Ago time={modifiedAt} />
                    </>
                  }
                  after={
                    <Button
                      small
                      aria-label={`Analyze ${name}`}
                      disabled={take.isPending}
                      onClick={() => void analyze(name)}
                    >
                      Analyze
                    </Button>
                  }
                />
              ))}
            </Rows>
          </Card>
        );
      }}
    </Loaded>
  );
}

export function ServerFolder(): ReactElement {
  return (
    <DialogButton
      icon={FolderOpen}
      label="Server's Folder"
      description="A dump that is already on the server needs no upload."
      needs={api.memoryDumps.take}
    >
      {(close) => <FolderFiles onTaken={close} />}
    </DialogButton>
  );
}
