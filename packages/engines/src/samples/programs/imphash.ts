import { createHash } from 'node:crypto';
import { PeFile, type PeImport } from './pe-file';

/** Runs of names, by the ordinal of the first. */
function ordinals(runs: Record<number, string>): Map<number, string> {
  return new Map(
    Object.entries(runs).flatMap(([first, names]) =>
      names.split(/\s+/).map((name, index) => [Number(first) + index, name] as const),
    ),
  );
}

const WINSOCK = ordinals({
  1: `accept bind closesocket connect getpeername getsockname getsockopt htonl htons ioctlsocket
    inet_addr inet_ntoa listen ntohl ntohs recv recvfrom select send sendto setsockopt shutdown socket`,
  51: `gethostbyaddr gethostbyname getprotobyname getprotobynumber getservbyname getservbyport
    gethostname`,
  101: `WSAAsyncSelect WSAAsyncGetHostByAddr WSAAsyncGetHostByName WSAAsyncGetProtoByNumber
    WSAAsyncGetProtoByName WSAAsyncGetServByPort WSAAsyncGetServByName WSACancelAsyncRequest
    WSASetBlockingHook WSAUnhookBlockingHook WSAGetLastError WSASetLastError WSACancelBlockingCall
    WSAIsBlocking WSAStartup WSACleanup`,
  151: '__WSAFDIsSet',
});

const AUTOMATION = ordinals({
  2: `SysAllocString SysReAllocString SysAllocStringLen SysReAllocStringLen SysFreeString
    SysStringLen VariantInit VariantClear VariantCopy VariantCopyInd VariantChangeType
    VariantTimeToDosDateTime DosDateTimeToVariantTime SafeArrayCreate SafeArrayDestroy SafeArrayGetDim
    SafeArrayGetElemsize SafeArrayGetUBound SafeArrayGetLBound SafeArrayLock SafeArrayUnlock
    SafeArrayAccessData SafeArrayUnaccessData SafeArrayGetElement SafeArrayPutElement SafeArrayCopy
    DispGetParam DispGetIDsOfNames DispInvoke CreateDispTypeInfo CreateStdDispatch RegisterActiveObject
    RevokeActiveObject GetActiveObject SafeArrayAllocDescriptor SafeArrayAllocData
    SafeArrayDestroyDescriptor SafeArrayDestroyData SafeArrayRedim`,
  77: 'SafeArrayGetVartype',
  94: 'VarDateFromStr',
  114: 'VarBstrFromDate',
  146: 'DispCallFunc VariantChangeTypeEx SafeArrayPtrOfIndex SysStringByteLen SysAllocStringByteLen',
  161: 'LoadTypeLib LoadRegTypeLib RegisterTypeLib QueryPathOfRegTypeLib',
  183: 'LoadTypeLibEx SystemTimeToVariantTime VariantTimeToSystemTime UnRegisterTypeLib',
  200: 'GetErrorInfo SetErrorInfo CreateErrorInfo',
  277: 'VarUI4FromStr',
  313: 'VarBstrCat VarBstrCmp',
  411: 'SafeArrayCreateVector',
  418: 'OleLoadPicture OleCreatePictureIndirect OleCreateFontIndirect OleTranslateColor',
});

/** The hash's definition has the ordinals of these three libraries, and no others, put into names. */
const NAMED_ORDINALS = new Map([
  ['ws2_32.dll', WINSOCK],
  ['wsock32.dll', WINSOCK],
  ['oleaut32.dll', AUTOMATION],
]);

function hashedName({ library, symbol }: PeImport): string | undefined {
  if (typeof symbol === 'string') return symbol;
  const names = NAMED_ORDINALS.get(library.toLowerCase());
  return names ? names.get(symbol) : `ord${symbol}`;
}

/** Null without imports, and where an ordinal's name is not known: a wrong hash would mislead. */
export function imphashOf(bytes: Buffer): string | null {
  let imports: PeImport[];
  try {
    imports = new PeFile(bytes).imports();
  } catch {
    // The step that reads the headers reports the damage.
    return null;
  }
  const names = imports.map(hashedName);
  if (names.length === 0 || names.includes(undefined)) return null;
  const listing = imports.map(
    ({ library }, index) => `${library.replace(/\.(?:dll|ocx|sys)$/i, '')}.${names[index]}`,
  );
  return createHash('md5').update(listing.join(',').toLowerCase()).digest('hex');
}
