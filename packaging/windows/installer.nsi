; A per-user installer. packaging/release/windows.py passes the values in capitals.
Target ${TARGET}
SetCompressor /SOLID lzma
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh
!include LogicLib.nsh
!include WinVer.nsh
!include x64.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${APP_ID}"

Name "$(AppName)"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Poker Thirteen"
InstallDirRegKey HKCU "${KEY}" InstallLocation
BrandingText "Poker Thirteen ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDEBAR}"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_WINDOWTITLE "撲克十三支 Poker Thirteen"
!define MUI_LANGDLL_INFO "語言 / 语言 / Language"
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${KEY}"
!define MUI_LANGDLL_REGISTRY_VALUENAME InstallerLanguage
!define MUI_FINISHPAGE_RUN "$INSTDIR\thirteen.exe"
!define MUI_FINISHPAGE_SHOWREADME
!define MUI_FINISHPAGE_SHOWREADME_TEXT "$(OnDesktop)"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION PutOnDesktop
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(SavesStay)"

!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE TradChinese
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_RESERVEFILE_LANGDLL

!macro Phrase NAME EN TW CN
    LangString ${NAME} ${LANG_ENGLISH} "${EN}"
    LangString ${NAME} ${LANG_TRADCHINESE} "${TW}"
    LangString ${NAME} ${LANG_SIMPCHINESE} "${CN}"
!macroend
!insertmacro Phrase AppName "Poker Thirteen" "撲克十三支" "扑克十三支"
!insertmacro Phrase OnDesktop "Put an icon on the desktop" "在桌面建立捷徑" "在桌面创建快捷方式"
!insertmacro Phrase SavesStay "This removes the game. Your saves, cards and plugins stay on this computer." \
    "即將移除遊戲。你的存檔、自製牌面和外掛都會留在這部電腦上。" "即将卸载游戏。你的存档、自制牌面和插件都会留在这台电脑上。"
!insertmacro Phrase StillOpen "The game is still open. Close it, then try again." \
    "遊戲還開著。請先關閉遊戲，再重試。" "游戏还开着。请先关闭游戏，再重试。"
!insertmacro Phrase TooOld "The game needs 64-bit Windows 10 (version 1809 or newer) or Windows 11. On Arm it needs Windows 11." \
    "這個遊戲需要 64 位元的 Windows 10（1809 以上的版本）或 Windows 11。Arm 電腦需要 Windows 11。" \
    "这个游戏需要 64 位的 Windows 10（1809 或更高版本）或 Windows 11。Arm 电脑需要 Windows 11。"
!insertmacro Phrase Taken "That folder holds another program. Choose a different one." \
    "這個資料夾裡有別的程式，請換一個。" "这个文件夹里有别的程序，请换一个。"
!insertmacro Phrase Denied "You may not write to that folder. Choose a different one." \
    "沒有權限寫入這個資料夾，請換一個。" "没有权限写入这个文件夹，请换一个。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Poker Thirteen"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "Poker Thirteen installer"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

; Only what was installed: the folder may be one that the player keeps other things in.
!macro RemoveGame
    !insertmacro WaitUntilClosed thirteen.exe
    !insertmacro WaitUntilClosed thirteen.com
    RMDir /r "$INSTDIR\_internal"
    ReadRegStr $0 HKCU "${KEY}" Shortcut
    ${If} $0 != ""
        Delete "$SMPROGRAMS\$0"
    ${EndIf}
!macroend

Function .onInit
    ; Qt needs build 17763. Windows on Arm runs 64-bit Intel programs from build 22000.
    StrCpy $1 unfit
    ${If} ${IsNativeAMD64}
    ${AndIf} ${AtLeastBuild} 17763
        StrCpy $1 fit
    ${ElseIf} ${IsNativeARM64}
    ${AndIf} ${AtLeastBuild} 22000
        StrCpy $1 fit
    ${EndIf}
    ${If} $1 != fit
        MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
    !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function CheckFolder
    ${If} ${FileExists} "$INSTDIR\_internal\*.*"
    ${AndIfNot} ${FileExists} "$INSTDIR\_internal\thirteen.ico"
    ${AndIfNot} ${FileExists} "$INSTDIR\thirteen.exe"
        MessageBox MB_ICONEXCLAMATION "$(Taken)" /SD IDOK
        Abort
    ${EndIf}
    ClearErrors
    CreateDirectory "$INSTDIR"
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        MessageBox MB_ICONEXCLAMATION "$(Denied)" /SD IDOK
        Abort
    ${EndIf}
    Delete $0
FunctionEnd

Function PutOnDesktop
    ReadRegStr $0 HKCU "${KEY}" DesktopShortcut
    ${If} $0 != ""
        Delete "$DESKTOP\$0"
    ${EndIf}
    CreateShortcut "$DESKTOP\$(AppName).lnk" "$INSTDIR\thirteen.exe"
    WriteRegStr HKCU "${KEY}" DesktopShortcut "$(AppName).lnk"
FunctionEnd

Section
    Call CheckFolder
    !insertmacro RemoveGame
    SetOutPath "$INSTDIR"
    File /r "${APP}${SLASH}*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\$(AppName).lnk" "$INSTDIR\thirteen.exe"

    WriteRegStr HKCU "${KEY}" Shortcut "$(AppName).lnk"
    WriteRegStr HKCU "${KEY}" DisplayName "$(AppName)"
    WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\thirteen.exe"
    WriteRegStr HKCU "${KEY}" Publisher "${PUBLISHER}"
    WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${KEY}" NoModify 1
    WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

Function un.onInit
    !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Section Uninstall
    !insertmacro RemoveGame
    Delete "$INSTDIR\thirteen.exe"
    Delete "$INSTDIR\thirteen.com"
    Delete "$INSTDIR\thirteen.pkg"
    Delete "$INSTDIR\LICENSES.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    ReadRegStr $0 HKCU "${KEY}" DesktopShortcut
    ${If} $0 != ""
        Delete "$DESKTOP\$0"
    ${EndIf}
    DeleteRegKey HKCU "${KEY}"
SectionEnd
