" .hs is also Haskell's extension, so a file's first line of text decides. These are the ways in
" which hsc can start and Haskell cannot.
let s:starts = [
      \ '/[/*]',
      \ 'import\s+("|[a-z_]\w*\s*;)',
      \ '(static|(struct|helper|native)\s+\w+)\s*(\{|$)',
      \ '\w[^=:]*-\>[^=:]*<(filter|pipeline|splitjoin|feedbackloop)\s+\w',
      \ '\w[^=:(]*\s\w+(\<[^=:(]*\>)?\([^=:]*(\)\s*\{|,\s*$)',
      \ ]

function! s:Detect() abort
  if getline(nextnonblank(1)) =~# '\v^\s*(' . join(s:starts, '|') . ')'
    setlocal filetype=hsc
  endif
endfunction

autocmd BufNewFile,BufRead *.hs call s:Detect()
autocmd BufNewFile,BufRead *.str setfiletype hsc
