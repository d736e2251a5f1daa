"""`console.py PID EVENT` presses Ctrl-C in that process's console, or closes it."""

import ctypes
import sys
from ctypes import c_void_p as pointer

CTRL_C, CTRL_BREAK, CLOSE = range(3)
_ALL_ACCESS = 0x1FFFFF
_GRACE_MILLISECONDS = 5000

kernel = ctypes.WinDLL("kernel32")


def press(pid, event):
    kernel.FreeConsole()
    assert kernel.AttachConsole(pid), "It has no console."
    ignore = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(lambda _: True)
    kernel.SetConsoleCtrlHandler(ignore, True)
    assert kernel.GenerateConsoleCtrlEvent(event, 0)
    kernel.ExitProcess(0)


def close(pid):
    """There is no window to click on, so this does what Windows then does: it runs the process's
    handlers on a new thread, and ends it when they return, or in five seconds."""
    kernel.OpenProcess.restype = kernel.CreateRemoteThread.restype = pointer
    process = pointer(kernel.OpenProcess(_ALL_ACCESS, False, pid))
    handlers = ctypes.WinDLL("kernelbase").CtrlRoutine
    thread = kernel.CreateRemoteThread(process, None, None, handlers, pointer(CLOSE), 0, None)
    assert thread
    kernel.WaitForSingleObject(pointer(thread), _GRACE_MILLISECONDS)
    kernel.TerminateProcess(process, 1)


if __name__ == "__main__":
    pid, event = map(int, sys.argv[1:])
    close(pid) if event == CLOSE else press(pid, event)
