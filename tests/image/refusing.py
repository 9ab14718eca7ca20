"""What the compiler says of a library filter with bad parameters."""

import support


def refusal(pixel, stream):
    """What the compiler says of a program that adds the stream, which it must reject."""
    adds = f'add {stream}; add FileWriter("a.npy");'
    text = f"import image; {pixel}[][] -> void pipeline A {{ {adds} }}"
    source = support.make_once("refused.hs", text, lambda path: path.write_text(text))
    return support.run(support.HSC, "--check", source, status=1).stderr.decode()
