import { ApiError } from '@parapet/api-client';
import { useState, type ReactElement } from 'react';
import { InputField } from '../../ui/form/fields';

interface SecondFactor {
  /** The field for the code, once the server has asked for one. */
  field: ReactElement | null;
  onRefused: (error: unknown) => boolean;
  forget: () => void;
}

/** For a form that takes a passphrase, after which the server may want a code as well. */
export function useSecondFactor(): SecondFactor {
  const [request, setRequest] = useState<string | null>(null);
  return {
    field:
      request === null ? null : (
        <InputField
          name="code"
          label="Verification code"
          hint={`${request}.`}
          autoComplete="one-time-code"
          autoCapitalize="off"
          spellCheck={false}
          autoFocus
        />
      ),
    onRefused(error) {
      const asks = error instanceof ApiError && error.code === 'second_factor_needed';
      if (asks) setRequest(error.message);
      return asks;
    },
    forget: () => setRequest(null),
  };
}
