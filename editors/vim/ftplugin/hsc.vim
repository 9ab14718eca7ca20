" Comments and indenting for hsc.
if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal commentstring=//\ %s comments=s1:/*,mb:*,ex:*/,:// suffixesadd=.hs
setlocal cindent cinwords+=forall

let b:undo_ftplugin = 'setlocal commentstring< comments< suffixesadd< cindent< cinwords<'
