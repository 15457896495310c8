import "pe"

rule Antivirus_Test_File : test
{
  meta:
    description = "The EICAR file, which is harmless and exists to show that scanning works"
    author = "Parapet"
    severity = "high"
  strings:
    $start = "X5O!P%@AP"
    $name = "EICAR-STANDARD-ANTIVIRUS-TEST-FILE"
  condition:
    $start at 0 and $name at 28 and filesize <= 128
}

rule Program_Packed_With_UPX : packer
{
  meta:
    description = "A Windows program packed with UPX, which hides its strings and imports"
    author = "Parapet"
    severity = "low"
    technique = "T1027.002"
  condition:
    uint16(0) == 0x5a4d and for any section in pe.sections : (section.name == "UPX1")
}

rule Program_Encoded_As_Base64 : dropper
{
  meta:
    description = "A script that holds a Windows program as Base64, and the means to decode it"
    author = "Parapet"
    severity = "medium"
    technique = "T1027.009"
  strings:
    $program = /TV(qQAAMAAAAEAAAA|pQAAIAAAAEAA8A)/ ascii wide
    $decode1 = "FromBase64String" nocase ascii wide
    $decode2 = "bin.base64" nocase ascii wide
    $decode3 = "certutil" nocase ascii wide
  condition:
    filesize < 20MB and $program and any of ($decode*)
}

rule Page_Smuggles_Download : phishing
{
  meta:
    description = "A web page that builds a program or disk image in the browser, and saves it unasked"
    author = "Parapet"
    severity = "medium"
    technique = "T1027.006"
  strings:
    $page = /<(html|script|svg)/ nocase
    $decode = "atob("
    $blob = "new Blob("
    $click = ".click()"
    $name = /\.download ?= ?["'][^"'\n]{1,80}\.(iso|img|vhd|exe|hta|lnk|vbs|msi)["']/ nocase
  condition:
    $page in (0..1024) and all of them
}

rule PHP_Runs_Request : webshell
{
  meta:
    description = "A PHP page that runs what a request sends it, as code or as a command"
    author = "Parapet"
    severity = "high"
    technique = "T1505.003"
  strings:
    $php = "<?php" nocase
    $run = /\b(eval|system|passthru|shell_exec|popen) ?\( ?(base64_decode ?\( ?)?\$_(GET|POST|REQUEST|COOKIE) ?\[/
  condition:
    filesize < 1MB and $php in (0..1024) and $run
}

rule Script_Opens_Reverse_Shell : backdoor
{
  meta:
    description = "A script that hands an interactive shell to a network connection"
    author = "Parapet"
    severity = "medium"
    technique = "T1059.004"
  strings:
    $device = /sh -i +[0-9]?>& ?\/dev\/(tcp|udp)\//
    $netcat = /\bnc(at)? [^\n]{0,60}-e \/bin\/(ba)?sh/
  condition:
    uint16(0) == 0x2123 and filesize < 100KB and any of them
}

rule Destroys_Windows_Recovery : ransomware
{
  meta:
    description = "Holds several commands that remove the ways to restore a Windows machine"
    author = "Parapet"
    severity = "medium"
    technique = "T1490"
  strings:
    $shadows = "delete shadows /all" nocase ascii wide
    $copies = "shadowcopy delete" nocase ascii wide
    $catalog = "delete catalog -quiet" nocase ascii wide
    $repair = "recoveryenabled no" nocase ascii wide
  condition:
    2 of them
}

rule Ransom_Note : ransomware
{
  meta:
    description = "A short text that says files were encrypted, and points to a hidden service"
    author = "Parapet"
    severity = "medium"
    technique = "T1486"
  strings:
    $claim = /(files|data|documents) (are|is|were|have been|has been) encrypted/ nocase ascii wide
    $offer = "decrypt" nocase ascii wide
    $place = ".onion" ascii wide
  condition:
    filesize < 64KB and all of them
}

rule Credential_Dumper_Commands : credentials
{
  meta:
    description = "Holds several of the commands with which Mimikatz reads passwords and tickets"
    author = "Parapet"
    severity = "high"
    technique = "T1003.001"
  strings:
    $logons = "sekurlsa::logonpasswords" nocase ascii wide
    $hashes = "sekurlsa::pth" nocase ascii wide
    $accounts = "lsadump::sam" nocase ascii wide
    $domain = "lsadump::dcsync" nocase ascii wide
    $debug = "privilege::debug" nocase ascii wide
  condition:
    3 of them
}

rule Coin_Miner : miner
{
  meta:
    description = "Names a mining pool's protocol together with a miner's algorithm or options"
    author = "Parapet"
    severity = "medium"
    technique = "T1496"
  strings:
    $pool = /stratum\+(tcp|ssl):\/\// ascii wide
    $sign1 = "donate-level" ascii wide
    $sign2 = "cryptonight" nocase ascii wide
    $sign3 = "randomx" nocase fullword ascii wide
  condition:
    $pool and any of ($sign*)
}
