<?xml version="1.0" encoding="utf-8"?>
<!-- android/build adds the version. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:horizonos="http://schemas.horizonos/sdk"
    package="org.hearthling.game"
    android:installLocation="auto">

    <uses-sdk android:minSdkVersion="32" android:targetSdkVersion="34" />
    <horizonos:uses-horizonos-sdk horizonos:minSdkVersion="69" horizonos:targetSdkVersion="69" />

    <uses-permission android:name="android.permission.RECORD_AUDIO" />
    <uses-permission android:name="com.oculus.permission.HAND_TRACKING" />
    <uses-permission android:name="com.oculus.permission.USE_ANCHOR_API" />
    <uses-permission android:name="com.oculus.permission.USE_SCENE" />
    <uses-permission android:name="org.khronos.openxr.permission.OPENXR" />
    <uses-permission android:name="org.khronos.openxr.permission.OPENXR_SYSTEM" />

    <uses-feature android:name="android.hardware.vr.headtracking" android:required="true" android:version="1" />
    <uses-feature android:name="com.oculus.feature.PASSTHROUGH" android:required="true" />
    <!-- The real room is always in view, so no boundary is needed. -->
    <uses-feature android:name="com.oculus.feature.BOUNDARYLESS_APP" android:required="true" />
    <!-- Not required, as hands can do everything. -->
    <uses-feature android:name="android.hardware.microphone" android:required="false" />
    <!-- Not required, as controllers work too. -->
    <uses-feature android:name="oculus.software.handtracking" android:required="false" />

    <!-- How Khronos's loader finds the runtime. -->
    <queries>
        <provider android:authorities="org.khronos.openxr.runtime_broker;org.khronos.openxr.system_runtime_broker" />
        <intent>
            <action android:name="org.khronos.openxr.OpenXRRuntimeService" />
        </intent>
        <intent>
            <action android:name="org.khronos.openxr.OpenXRApiLayerService" />
        </intent>
    </queries>

    <application
        android:label="Hearthling"
        android:icon="@mipmap/icon"
        android:hasCode="false"
        android:hasFragileUserData="true"
        android:extractNativeLibs="true"
        android:allowBackup="false">
        <meta-data android:name="com.oculus.supportedDevices" android:value="quest2|questpro|quest3|quest3s" />
        <meta-data android:name="com.oculus.vr.focusaware" android:value="true" />
        <!-- The game has one busy thread. A Quest 2 or Pro then runs two cores faster, in place of three. -->
        <meta-data android:name="com.oculus.dualcorecpuset" android:value="true" />
        <!-- HIGH, or Fast Motion Mode, adds jitter to touch and needs more light. Throws are true without it. -->
        <meta-data android:name="com.oculus.handtracking.frequency" android:value="LOW" />
        <meta-data android:name="com.oculus.ossplash.background" android:value="passthrough-contextual" />

        <activity
            android:name="android.app.NativeActivity"
            android:exported="true"
            android:launchMode="singleTask"
            android:screenOrientation="landscape"
            android:excludeFromRecents="true"
            android:theme="@android:style/Theme.Black.NoTitleBar.Fullscreen"
            android:configChanges="density|keyboard|keyboardHidden|navigation|orientation|screenLayout|screenSize|uiMode">
            <meta-data android:name="android.app.lib_name" android:value="hearthling" />
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
                <category android:name="com.oculus.intent.category.VR" />
                <category android:name="org.khronos.openxr.intent.category.IMMERSIVE_HMD" />
            </intent-filter>
        </activity>
    </application>
</manifest>
