# PowerShell completion for reader. @NOTICE@

Register-ArgumentCompleter -Native -CommandName reader, reader.exe -ScriptBlock {
    param($current, $line, $cursor)
    $table = @{
@TABLE@
    }
    $command = 'reader'
    $previous = ''
    foreach ($word in $line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor }) {
        $previous = $word.Extent.Text
        if ($previous -notlike '-*' -and $table.Contains("$command $previous")) { $command += " $previous" }
    }
    $key = $command
    if ($previous -like '--*' -and $table.Contains("$command $previous")) { $key += " $previous" }
    elseif ($current -like '-*') { $key += ' -' }
    # Where nothing is returned, PowerShell offers file names.
    $found = @($table[$key].GetEnumerator() | Where-Object { $_.Key.StartsWith($current) })
    foreach ($offer in $found) {
        [System.Management.Automation.CompletionResult]::new($offer.Key, $offer.Key, 'ParameterValue', $offer.Value)
    }
    if ($found -and $key -eq $command -and $command -ne 'reader') {
        [System.Management.Automation.CompletionCompleters]::CompleteFilename($current)
    }
}
