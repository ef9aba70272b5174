{ Loaded before a graded Pascal program, so that it shows its prompts on a pipe. }
unit ScoresheetPrompts;

{$MODE FPC}
{$I-}

interface

implementation

uses
  Dos;

type
  TTransfer = procedure(var Stream: TextRec);

var
  Fill: TTransfer;
  Buffer: array[1..8192] of AnsiChar;

procedure FlushThenFill(var Stream: TextRec);
begin
  if TextRec(Output).Mode = fmOutput then
  begin
    Write(Output, GetEnv('SCORESHEET_READING'));
    Flush(Output);
  end;
  Fill(Stream);
end;

initialization
  SetTextBuf(Output, Buffer);
  Fill := TTransfer(TextRec(Input).InOutFunc);
  TextRec(Input).InOutFunc := @FlushThenFill;
end.
