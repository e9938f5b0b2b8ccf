import subprocess
import sys


def test_what_the_store_imports_loads_no_parser_and_no_image_library():
    code = "import sys, referee.reading.content, referee.replies.macros; print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    loaded = set(output.split())

    assert "referee.reading.content" in loaded
    assert not loaded & {"selectolax", "tinycss2", "PIL", "numpy", "referee.reading.words"}
