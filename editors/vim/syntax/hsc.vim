" Syntax of hsc (.hs) and StreamIt (.str).
if exists('b:current_syntax')
  finish
endif

syntax case match

syntax keyword hscStructure filter pipeline splitjoin feedbackloop struct static helper native
syntax keyword hscStructure template stateful
syntax keyword hscKeyword init prework work finish handler implements approximates on to
syntax keyword hscKeyword add split join body loop enqueue duplicate roundrobin push pop peek
syntax keyword hscConditional if else switch case default
syntax keyword hscRepeat for forall while do
syntax keyword hscStatement break continue return
syntax keyword hscInclude import
syntax keyword hscConstant true false pi

syntax keyword hscType auto void boolean bit complex portal String yuv yuv16
syntax match hscType /\v<(u?(char|short|int|long)|float|double)[234]?>/
syntax match hscType /\v<(scalar|floats|doubles|ints|vector[234])\ze\</

" These are not reserved, so they count only where they are called.
function! s:BuiltIn(names) abort
  execute 'syntax match hscBuiltIn /\v<(' . tr(a:names, ' ', '|') . ')\ze(\s*\(|\<\w)/'
endfunction
call s:BuiltIn('abs min max clamp sqrt floor ceil rint fma round saturate bits from_bits any all')
call s:BuiltIn('clamped mirrored wrapped padded random iter print println assert remaining')
call s:BuiltIn('input_rate init_array_1D_float init_array_1D_int arg csqrt')
call s:BuiltIn('exp exp2 log log2 log10 pow sin cos tan asin acos atan atan2 sinh cosh tanh')
call s:BuiltIn('hypot cbrt trunc fmod')

syntax match hscNumber /\v(<\d+\.?\d*|\.\d+)([eE][-+]?\d+)?[fFi]?/
syntax match hscNumber /\v<0[xX]\x+>/
syntax match hscOperator /->/
syntax match hscEscape /\v\\(x\x{1,2}|\o{1,3}|.)/ contained
syntax region hscString start=/"/ end=/"\|$/ contains=hscEscape
syntax match hscCharacter /\v'([^'\\]|\\.)+'/ contains=hscEscape

syntax keyword hscTodo TODO FIXME contained
syntax match hscComment "//.*" contains=hscTodo,@Spell
syntax region hscComment start="/\*" end="\*/" contains=hscTodo,@Spell
syntax sync ccomment hscComment

highlight default link hscStructure Structure
highlight default link hscKeyword Keyword
highlight default link hscConditional Conditional
highlight default link hscRepeat Repeat
highlight default link hscStatement Statement
highlight default link hscInclude Include
highlight default link hscConstant Constant
highlight default link hscType Type
highlight default link hscBuiltIn Function
highlight default link hscNumber Number
highlight default link hscOperator Operator
highlight default link hscEscape SpecialChar
highlight default link hscString String
highlight default link hscCharacter Character
highlight default link hscTodo Todo
highlight default link hscComment Comment

let b:current_syntax = 'hsc'
